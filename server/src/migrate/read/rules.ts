// Rules, and files of instructions that are always on.
import { childPath, nameOf, parentOf, relativePath, resolvePath, stemOf } from '../../base/paths';
import { byteLength } from '../../base/size';
import { kebabCase, quote, quoteAll, squash } from '../../base/words';
import { triggerImpliedBy } from '../../model/foreign-rule';
import { FOREIGN_RULE_KEYS, TRIGGER_SYNONYMS } from '../../other-hosts/rules';
import { SOURCES } from '../../other-hosts/sources';
import { FOLDERS } from '../../platform/kinds';
import { CONTEXT_FILES } from '../../platform/layout';
import { LIMITS } from '../../platform/limits';
import { GLOB_KEYS, isTrigger, type Trigger } from '../../platform/rules';
import { formatFrontmatter } from '../../syntax/frontmatter-edit';
import { globProblemOf, splitGlobs, validGlobs } from '../../syntax/globs';
import { CannotMigrate, convertItem, type Notes, type Reading, type SourceItem } from '../model';
import { textAt } from '../source-files';
import { flatName, itemFilesIn, notAnItem } from './folders';
import { type FieldValues, Page } from './front';
import { importsIn, withIncludes } from './imports';

export const rulePath = (root: string, name: string): string => childPath(childPath(root, FOLDERS.rule), `${name}.md`);

export const ALWAYS_ON = formatFrontmatter({ trigger: 'always_on' });

/** The line by which the rule at `rule` brings in `path`. */
export const includeOf = (rule: string, path: string): string =>
  `@[${nameOf(path)}](${relativePath(parentOf(rule), path)})`;

const RELATIVE_PATH = /\.\.\/|\]\((?![a-z]+:|[#/])/;

/** An included file loses its frontmatter and its folder, its own includes stay as text, and it cannot be split. */
const canInclude = ({ base }: Reading, path: string, text: string): boolean =>
  !/[()[\]]/.test(relativePath(base, path)) &&
  !/^\s*---|@\[/.test(text) &&
  (parentOf(path) === base || !RELATIVE_PATH.test(text)) &&
  byteLength(text) <= LIMITS.characters;

/** The instructions of a subfolder, as a rule for the files in it. */
export function readNestedContext(reading: Reading, written: string): SourceItem[] {
  const { context, base, root, source } = reading;
  const folder = relativePath(base, parentOf(written));
  return convertItem(reading, { kind: 'rule', name: `${folder}/${nameOf(written)}`, path: written }, (notes) => {
    // Often one tool's file is only a copy of AGENTS.md, a link to it, or an import of it.
    const shared = childPath(parentOf(written), CONTEXT_FILES[0] ?? '');
    const twin = context.files.read(shared).text?.trim();
    const isTwin =
      twin !== undefined &&
      [twin, `@${nameOf(shared)}`, `@./${nameOf(shared)}`].includes(textAt(reading, written).trim());
    const path = isTwin ? shared : written;
    const text = textAt(reading, path);
    if (!text.trim()) throw new CannotMigrate('It is empty.', 'Delete it.');
    const to = rulePath(root, `${kebabCase(folder) || 'folder'}-${kebabCase(stemOf(path))}`);
    const converted = SOURCES[source].contextHasImports && !isTwin ? withIncludes(reading, path, text, notes) : text;
    const globs = validGlobs([`./${folder.replace(/[[\]*?{}]/g, '\\$&').replaceAll(',', '?')}/**`]);
    notes.changes.push(`It is now a rule for ${quote(globs)}, which fits any folder of that name.`);
    const body = converted === text && canInclude(reading, path, text) ? `${includeOf(path, path)}\n` : converted;
    return { form: 'document', as: 'rule', to, text: formatFrontmatter({ trigger: 'glob', globs }) + body };
  });
}

export const readContext = (reading: Reading, path: string): SourceItem[] =>
  convertItem(reading, { kind: 'rule', name: nameOf(path), path }, (notes) => {
    const text = textAt(reading, path);
    if (!CONTEXT_FILES.includes(nameOf(path)) || nameOf(parentOf(path)) === SOURCES.codex.places?.folder) {
      const converted = SOURCES[reading.source].contextHasImports ? withIncludes(reading, path, text, notes) : text;
      return {
        form: 'context',
        text: converted,
        include: converted === text && canInclude(reading, path, text) ? path : undefined,
      };
    }
    const includes = importsIn(reading, path, text, notes).flatMap((each) => each.includes);
    if (includes.length === 0) return { form: 'in-place' };
    notes.changes.push('Antigravity reads it where it is, but not its "@file" imports; a rule now includes those.');
    const to = rulePath(reading.root, 'gemini-imports');
    return { form: 'document', as: 'rule', to, text: `${ALWAYS_ON}${includes.join('\n\n')}\n` };
  });

export function readRules(reading: Reading, folder: string): SourceItem[] {
  const { root } = reading;
  const { rules } = SOURCES[reading.source];
  const paths = itemFilesIn(reading, folder);
  return paths.flatMap((path) => {
    if (!path.endsWith(rules.extension)) return [notAnItem(reading, path, 'a rule')];
    const isShared = paths.some((other) => other !== path && nameOf(other) === nameOf(path));
    const name = isShared ? flatName(folder, path) : stemOf(path);
    return convertItem(reading, { kind: 'rule', name, path }, (notes) => {
      const page = new Page(textAt(reading, path), notes);
      const body = (rules.haveImports ? withIncludes(reading, path, page.body, notes) : page.body).replace(
        /(?<=\]\()mdc:([^)\s]+)/g,
        (_all, target: string) => relativePath(parentOf(path), resolvePath(reading.base, target)),
      );
      const empty = ['description', ...GLOB_KEYS].filter((key) => !page.value(key));
      const fields = activationOf(reading, page, notes);
      const unused = fields.globs ? [] : GLOB_KEYS;
      const text = page.rewritten(fields, [...FOREIGN_RULE_KEYS.keys(), ...empty, ...unused], body);
      return { form: 'document', as: 'rule', to: rulePath(root, name), text };
    });
  });
}

function activationOf({ source }: Reading, page: Page, notes: Notes): FieldValues {
  const written = SOURCES[source].rules.globKeys.flatMap((key) => page.strings(key)).flatMap(splitGlobs);
  const negated = written.filter((pattern) => globProblemOf(pattern) === 'negation');
  // The other tools match from the project's top, where Antigravity matches an absolute path.
  const globs = validGlobs(
    written.filter((each) => !negated.includes(each)).map((each) => each.trim().replace(/^\//, './')),
  );
  const trigger = triggerOf(source, page, globs, notes);
  if (trigger !== page.value('trigger')) notes.changes.push(`It has ${quote(`trigger: ${trigger}`)}.`);
  if (trigger !== 'glob') return { trigger };
  if (globs !== written.join())
    notes.changes.push(`Its patterns are now ${quote(globs)}, a form that Antigravity matches.`);
  if (negated.length > 0)
    notes.changes.push(`It no longer leaves out ${quoteAll(negated)}: Antigravity has no negation.`);
  return { trigger, globs };
}

function triggerOf(source: Reading['source'], page: Page, globs: string, notes: Notes): Trigger {
  const { rules } = SOURCES[source];
  if (rules.onlyGlobs) return globs ? 'glob' : 'always_on';
  const own = page.value('trigger') ?? '';
  const named = isTrigger(own) ? own : TRIGGER_SYNONYMS.get(squash(own));
  const trigger = named ?? triggerImpliedBy(page.fields, globs) ?? rules.byDefault;
  if (trigger) return trigger;
  notes.todo.push('It named no trigger, and is now always on. Narrow that if it is not meant.');
  return 'always_on';
}
