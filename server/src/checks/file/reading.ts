// Files whose bytes are not the text that their author thinks.
import { editStep } from '../../base/change';
import { spanAt } from '../../base/span';
import { quote } from '../../base/words';
import { type ConfigFile, isMarkdownFile, readerOf } from '../../model/file';
import { FRONTMATTER_KINDS, MARKDOWN_KINDS } from '../../model/source';
import { BOM_SINCE, buildsBefore, lacks, mayLack, SINCE } from '../../platform/builds';
import { DROPS_FILE, fileCheck, type Fix } from '../check';
import { checksWith } from '../constructors';
import { severityForOtherHosts } from '../other-hosts';

const TOP = spanAt(0);
const RULE = '---\ntrigger: always_on\n---\nIndent with tabs.\n';

const unreadableCheck = checksWith({ on: ['unreadable'], severity: 'error', drops: 'file' });

const unreadable = unreadableCheck({
  id: 'file/unreadable',
  cause: 'cannot be read',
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
  cause: 'is saved as UTF-16',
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
  cause: 'links to nothing',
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
  cause: 'holds only a link’s path',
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
  cause: 'is not all UTF-8',
  severity: 'warning',
  on: MARKDOWN_KINDS,
  summary:
    'Part of a file is not UTF-8: UTF-16 that PowerShell’s `>>` appended, or frontmatter in an older Windows encoding.',
  why: 'The model gets garbled text. In the frontmatter it drops a skill or a rule, which is an error.',
  evidence: 'runtime',
  bad: { 'AGENTS.md': 'Indent with tabs.\nB«{{U+0000}}»e{{U+0000}}' },
  good: { 'AGENTS.md': 'Indent with tabs.\nBe brief.\n' },
  run({ kind, text, front, fields, context, path }, report) {
    const read = fields ? front.yaml : (front.taken?.span ?? TOP);
    const [zero, unknown] = [text.indexOf('\0'), text.lastIndexOf('\uFFFD', read.end - 1)];
    if (zero >= 0 && text[zero + 2] === '\0')
      report(
        spanAt(zero, 1),
        'From here on the file looks like UTF-16, as PowerShell’s ">>" writes it, so the model gets garbled text. Write this part again as UTF-8.',
      );
    else if (unknown >= read.start && front.taken && context.files.isLossy(path)) {
      const isKnown = readerOf(kind) !== 'other';
      report(
        spanAt(unknown, 1),
        `This character is not valid UTF-8, so Antigravity ${isKnown ? 'drops' : 'may drop'} this ${kind}. Save the file as UTF-8.`,
        isKnown ? DROPS_FILE : {},
      );
    }
  },
});

const empty = fileCheck({
  id: 'file/empty-json',
  cause: 'is empty',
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

export const bomFix = (file: ConfigFile, safety: Fix['safety']): Fix => ({
  title: 'Remove the byte order mark',
  safety,
  change: () => [{ ...editStep(file, []), dropBom: true }],
});

const bom = fileCheck({
  id: 'file/byte-order-mark',
  cause: 'has a byte order mark',
  severity: 'info',
  on: [...FRONTMATTER_KINDS, 'hooks', 'plugin', 'mcp', 'manifest'],
  summary: 'A file starts with a byte order mark. Where the target drops the file for that, this is an error.',
  why: `Antigravity skips such a manifest. Builds before CLI ${SINCE.bomInFrontmatter} drop such a rule or agent, and still older ones hooks, plugins and servers.`,
  evidence: 'runtime',
  bad: { '.agents/rules/style.md': '{{U+FEFF}}«---»\ntrigger: always_on\n---\nIndent with tabs.\n' },
  good: { '.agents/rules/style.md': RULE },
  run(file, report) {
    const { kind, context } = file;
    const isMarkdown = isMarkdownFile(file);
    if (!file.bom || (isMarkdown && !file.front.taken)) return;
    const since = BOM_SINCE[kind];
    const isDropped = kind === 'manifest' || (!!since && lacks(context.build(), since));
    if (!isDropped && !isMarkdown) return;
    const whom =
      since && mayLack(context.build(), since)
        ? `${buildsBefore(since)} drop it`
        : 'other tools may miss its frontmatter';
    const fix = bomFix(file, isMarkdown ? 'safe' : 'unsafe');
    report(
      TOP,
      `This file starts with a byte order mark, so ${kind === 'manifest' ? 'Antigravity skips it' : whom}. Save it as plain UTF-8.`,
      { ...(isDropped ? DROPS_FILE : { severity: severityForOtherHosts(file) }), fixes: [fix] },
    );
  },
});

export const READING_CHECKS = [unreadable, encoding, danglingLink, linkAsText, mixedEncoding, empty, bom];
