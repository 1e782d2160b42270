// Files whose bytes are not the text that their author thinks.
import { editStep } from '../../base/change';
import { spanAt } from '../../base/span';
import { quote } from '../../base/words';
import { FRONTMATTER_KINDS, MARKDOWN_KINDS } from '../../model/source';
import { fileCheck } from '../check';
import { checksWith } from '../constructors';

const TOP = spanAt(0);
const RULE = '---\ntrigger: always_on\n---\nIndent with tabs.\n';

const unreadableCheck = checksWith({ on: ['unreadable'], severity: 'error', drops: 'file' });

const unreadable = unreadableCheck({
  id: 'file/unreadable',
  summary: 'A file or a folder has no read permission, or a folder or a pipe stands where a file is expected.',
  why: 'Antigravity cannot read it and loads nothing from it.',
  evidence: 'discovery',
  bad: { '.agents/hooks.json/guard.json': '{}\n' },
  good: { '.agents/hooks.json': '{}\n' },
  run({ problem, context, path }, report) {
    if (problem === 'not-a-file')
      report(TOP, 'This is not a regular file, so Antigravity loads nothing from it. Put a file in its place.');
    if (problem === 'denied')
      report(
        TOP,
        `This ${context.files.kind(path) === 'folder' ? 'folder' : 'file'} cannot be read, so Antigravity loads nothing from it. Check its permissions.`,
      );
  },
});

const encoding = unreadableCheck({
  id: 'file/encoding',
  summary: 'A file is saved as UTF-16, as Windows PowerShell does by default.',
  why: 'Antigravity reads UTF-8, so it finds no frontmatter, no JSON and no readable text in it.',
  evidence: 'rules',
  bad: { '.agents/rules/style.md': `{{saved as UTF-16}}${RULE}` },
  good: { '.agents/rules/style.md': RULE },
  run({ problem }, report) {
    if (problem === 'utf-16')
      report(
        TOP,
        'This file is UTF-16 or binary, so Antigravity cannot make sense of it. Save it as UTF-8 (in PowerShell: Set-Content -Encoding utf8).',
      );
  },
});

const danglingLink = unreadableCheck({
  id: 'file/dangling-link',
  summary: 'A symbolic link leads nowhere, or to itself.',
  why: 'Antigravity follows links and finds nothing to load.',
  evidence: 'discovery',
  bad: { '.agents/rules/style.md': '-> ../../shared/style.md' },
  good: { '.agents/rules/style.md': '-> ../../shared/style.md', 'shared/style.md': RULE },
  run({ problem, context, path }, report) {
    if (problem !== 'dangling') return;
    const target = context.files.realPath(path);
    const fault = context.files.kind(target)
      ? 'This link goes round in a loop'
      : `This link leads to ${context.show(target)}, which does not exist`;
    report(TOP, `${fault}, so Antigravity loads nothing here. Fix the link or remove it.`);
  },
});

const linkAsText = unreadableCheck({
  id: 'file/link-as-text',
  summary: 'A symbolic link was checked out as a text file that holds only its target, as git does on Windows.',
  why: 'Antigravity reads the path as the whole content, and never the file that it names.',
  evidence: 'discovery',
  bad: { 'AGENTS.md': '«docs/agents.md»', 'docs/agents.md': 'Indent with tabs.\n' },
  good: { 'AGENTS.md': '-> docs/agents.md', 'docs/agents.md': 'Indent with tabs.\n' },
  run({ problem, text }, report) {
    if (problem === 'link-as-text')
      report(
        TOP,
        `This is a link to ${quote(text)} that was checked out as text, so Antigravity never reads its target. Run "git config core.symlinks true" and check it out again, or put a copy here.`,
      );
  },
});

const mixedEncoding = fileCheck({
  id: 'file/mixed-encoding',
  severity: 'warning',
  on: MARKDOWN_KINDS,
  summary:
    'Part of a file is not UTF-8: UTF-16 that PowerShell’s `>>` appended, or frontmatter in an older Windows encoding.',
  why: 'The model gets garbled text, and a YAML reader may reject the frontmatter.',
  evidence: 'yaml',
  bad: { 'AGENTS.md': 'Indent with tabs.\nB«{{U+0000}}»e{{U+0000}}' },
  good: { 'AGENTS.md': 'Indent with tabs.\nBe brief.\n' },
  run({ text, front, context, path }, report) {
    const [zero, unknown] = [text.indexOf('\0'), text.lastIndexOf('\uFFFD', front.bodyStart - 1)];
    if (zero >= 0 && text[zero + 2] === '\0')
      report(
        spanAt(zero, 1),
        'From here on the file looks like UTF-16, as PowerShell’s ">>" writes it, so the model gets garbled text. Write this part again as UTF-8.',
      );
    else if (unknown > 0 && context.files.isLossy(path))
      report(
        spanAt(unknown, 1),
        'This character is not valid UTF-8, so Antigravity may reject the frontmatter. Save the file as UTF-8.',
      );
  },
});

const empty = fileCheck({
  id: 'file/empty-json',
  severity: 'warning',
  on: ['hooks', 'sidecar', 'mcp'],
  summary: 'A JSON file is empty. For `mcp_config.json`, which editors create empty, this is a note.',
  why: 'That is not valid JSON, and nothing loads from it.',
  evidence: 'loaderTests',
  bad: '',
  good: '{}\n',
  run({ text, kind }, report) {
    if (!text.trim())
      report(TOP, 'This file is empty, which is not valid JSON, so nothing loads from it. Fill it in or remove it.', {
        severity: kind === 'mcp' ? 'info' : undefined,
      });
  },
});

const bom = fileCheck({
  id: 'file/byte-order-mark',
  severity: 'info',
  on: FRONTMATTER_KINDS,
  summary: 'A byte order mark stands before the frontmatter.',
  why: 'Nobody has tested whether Antigravity still finds the frontmatter.',
  evidence: 'userReports',
  bad: { '.agents/rules/style.md': '{{U+FEFF}}«---»\ntrigger: always_on\n---\nIndent with tabs.\n' },
  good: { '.agents/rules/style.md': RULE },
  run(file, report) {
    if (!file.bom || file.front.status !== 'valid') return;
    report(
      TOP,
      'This file starts with a byte order mark, which may hide its frontmatter from Antigravity. Save it as plain UTF-8.',
      [
        {
          title: 'Remove the byte order mark',
          safety: 'safe',
          change: () => [{ ...editStep(file, []), dropBom: true }],
        },
      ],
    );
  },
});

export const READING_CHECKS = [unreadable, encoding, danglingLink, linkAsText, mixedEncoding, empty, bom];
