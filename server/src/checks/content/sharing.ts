// What should not be in a file that other people get.
import { remove, replace } from '../../base/change';
import { childPath, isWithin, parentOf, relativePath, resolvePath } from '../../base/paths';
import { findCredentials } from '../../base/secrets';
import { lineAround, spanAt, textIn } from '../../base/span';
import { count } from '../../base/words';
import { committerOf, isTracked } from '../../model/committed';
import { isInRepository } from '../../model/context';
import { type ConfigFile, isJsonFile, isMarkdownFile } from '../../model/file';
import { MARKDOWN_KINDS } from '../../model/source';
import { descendants, stringOf } from '../../syntax/node';
import { editFix, fileCheck } from '../check';
import { READABLE } from '../kinds';

function wouldBeCommitted({ context, source, path }: ConfigFile): boolean {
  const isInGit = context.files.exists(childPath(context.repository(), '.git')) && isInRepository(context, path);
  return source.scope !== 'global' && isInGit && committerOf(context, path) !== undefined;
}

const server = (fields: string): string => `{ "mcpServers": { "code": { ${fields} } } }\n`;

const credential = fileCheck({
  id: 'content/credential',
  cause: 'holds a credential',
  severity: 'warning',
  on: READABLE,
  evenIfMisplaced: true,
  summary: 'A file that git would commit holds what looks like a real credential.',
  why: 'Everyone who can read the repository gets it, and in a skill or a rule so does the model.',
  evidence: 'agylens',
  bad: { '.agents/mcp_config.json': server('"command": "code-server", "env": { "TOKEN": "«{{a real token}}»" }') },
  good: {
    '.agents/mcp_config.json': server('"command": "code-server", "env": { "TOKEN": "{{a real token}}" }'),
    '.gitignore': 'mcp_config.json\n',
  },
  run(file, report) {
    const found = findCredentials(file.text, isJsonFile(file) ? 'configuration' : 'prose');
    if (found.length === 0 || !wouldBeCommitted(file)) return;
    const ignore = isTracked(file.context, file.path)
      ? 'have git forget this file ("git rm --cached") and ignore it'
      : 'add this file to .gitignore';
    for (const span of found)
      report(
        span,
        `This looks like a real credential, and git would commit it. ${isJsonFile(file) ? `Move it to the global configuration or ${ignore}` : 'Remove it'}, and replace it if it was ever pushed.`,
      );
  },
});

/** One person's home folder. Accounts that every container or CI machine has are not that. */
const HOME_PATH =
  /(?:^|[\s"'=]|file:\/\/)(?:\/?[A-Za-z]:[\\/]+Users|\/Users|\/home)[\\/]+(?!(?:node|runner|vscode|linuxbrew|Shared|Public|user|username|you|me)[\\/]|your|[<$%{[])[^\\/\s]+[\\/]/i;
const REMEDY = 'exists on one machine only, so it fails for everyone else.';

const moreOf = (total: number): string => (total > 1 ? ` This file has ${count(total - 1, 'more such path')}.` : '');

/** A link to the file of this project that has the longest end of `address` for its path. */
function relativeForm({ context, path }: ConfigFile, address: string): string | undefined {
  const [place = '', ...anchor] = address.split('#');
  const names = place.split('/').filter(Boolean);
  const target = names
    .map((_, at) => resolvePath(context.repository(), ...names.slice(at)))
    .find((each) => isWithin(context.repository(), each) && context.files.kind(each) === 'file');
  return target && [relativePath(parentOf(path), target), ...anchor].join('#');
}

const machinePath = fileCheck({
  id: 'content/machine-path',
  cause: 'has a personal path',
  severity: 'warning',
  on: ['mcp', 'hooks', ...MARKDOWN_KINDS],
  summary:
    'A file that git would commit has a command, an argument or a `file:///` link inside one person’s home folder.',
  why: 'On any other machine the server does not start, the hook fails or the link leads nowhere.',
  evidence: 'agylens',
  bad: server('"command": "docs-server", "args": [«"/Users/sam/shop/docs"»]'),
  good: server('"command": "docs-server", "args": ["docs"]'),
  run(file, report) {
    if (!isMarkdownFile(file)) {
      const [first, ...others] = (file.root ? descendants(file.root) : []).filter((node) =>
        HOME_PATH.test(stringOf(node) ?? ''),
      );
      if (!first || !wouldBeCommitted(file)) return;
      return report(
        first.span,
        `This path ${REMEDY} Use a relative path or a program on PATH, or keep this in the global configuration.${moreOf(others.length + 1)}`,
      );
    }
    if (!file.text.includes('](file:')) return;
    const links = file.markdown
      .links((start) => start.startsWith('file:///'))
      .filter(
        ({ target, targetSpan }) =>
          (HOME_PATH.test(target) || /^file:\/\/\/[a-z](:|%3A)/i.test(target)) &&
          file.markdown.isProse(targetSpan.start),
      );
    if (!links[0] || !wouldBeCommitted(file)) return;
    const edits = links.flatMap(({ target, targetSpan }) => {
      const relative = relativeForm(file, target);
      return relative ? replace(targetSpan, relative) : [];
    });
    report(links[0].targetSpan, `This link’s path ${REMEDY} Write it relative to this file.${moreOf(links.length)}`, [
      edits.length > 0 && editFix(file, 'unsafe', 'Point the links at this project’s files', () => edits),
    ]);
  },
});

/** Zero-width characters, direction marks, and the first half of tag characters and of further variation selectors. */
const MAY_HIDE = /[\u200B-\u200D\u202A-\u202E\u2060-\u2069\uFEFF\uDB40]/;
const INVISIBLE_RUN =
  /(?:[\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E007F}]|[\u200B-\u200D]|[\u{E0100}-\u{E01EF}])+/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08FF]/;

function hides(text: string, run: string, start: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.charAt(start + run.length)];
  if (/[\u202D\u202E]/.test(run)) return true;
  if (/[\u202A-\u202C\u2066-\u2069]/.test(run)) return !RIGHT_TO_LEFT.test(textIn(text, lineAround(text, start)));
  // A black flag and up to seven tags spell the flag of a region.
  if (/[\u{E0000}-\u{E007F}]/u.test(run)) return before !== '🏴' || run.length > 14;
  // One joiner is at home in emoji and in many scripts, but not inside a Latin word.
  return [...run].length >= 4 || (/[A-Za-z]$/.test(before) && /[A-Za-z]/.test(after));
}

const hiddenText = fileCheck({
  id: 'content/hidden-text',
  cause: 'holds hidden text',
  severity: 'warning',
  on: MARKDOWN_KINDS,
  summary:
    'Instructions hold invisible or direction-changing characters. The joiners of emoji and of real scripts are fine.',
  why: 'The model reads them and a reviewer does not, which is how instructions are smuggled in.',
  evidence: 'agylens',
  bad: { 'AGENTS.md': 'Indent with tabs.«{{U+E0041}}{{U+E0042}}»\n' },
  good: { 'AGENTS.md': 'Indent with tabs.\n' },
  run(file, report) {
    const { text } = file;
    if (!MAY_HIDE.test(text)) return;
    const runs = [...text.matchAll(INVISIBLE_RUN)]
      .filter((run) => hides(text, run[0], run.index))
      .map((run) => spanAt(run.index, run[0].length));
    if (!runs[0]) return;
    const code = `U+${text.codePointAt(runs[0].start)!.toString(16).toUpperCase()}`;
    const more = runs.length > 1 ? ` and in ${count(runs.length - 1, 'more place')}` : '';
    report(
      runs[0],
      `Invisible characters (${code}) stand here${more}, so the model reads something other than what you see. Remove them.`,
      [editFix(file, 'unsafe', 'Remove the invisible characters', () => runs.map(remove))],
    );
  },
});

export const SHARING_CHECKS = [credential, machinePath, hiddenText];
