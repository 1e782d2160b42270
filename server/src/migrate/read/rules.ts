// Rules, and files of instructions that are always on.
import { childPath, nameOf, parentOf, relativePath, resolvePath, stemOf } from '../../base/paths';
import { quote, quoteAll, squash } from '../../base/words';
import { triggerImpliedBy } from '../../model/foreign-rule';
import { FOREIGN_RULE_KEYS, TRIGGER_SYNONYMS } from '../../other-hosts/rules';
import { SOURCES } from '../../other-hosts/sources';
import { FOLDERS } from '../../platform/kinds';
import { CONTEXT_FILES } from '../../platform/layout';
import { GLOB_KEYS, isTrigger, type Trigger } from '../../platform/rules';
import { formatFrontmatter } from '../../syntax/frontmatter-edit';
import { globProblemOf, splitGlobs, validGlobs } from '../../syntax/globs';
import { convertItem, type Notes, type Reading, type SourceItem } from '../model';
import { textAt } from '../source-files';
import { flatName, itemFilesIn, notAnItem } from './folders';
import { type FieldValues, Page } from './front';
import { importsIn, withIncludes } from './imports';

export const rulePath = (root: string, name: string): string => childPath(childPath(root, FOLDERS.rule), `${name}.md`);

export const ALWAYS_ON = formatFrontmatter({ trigger: 'always_on' });

export const readContext = (reading: Reading, path: string): SourceItem[] =>
  convertItem(reading, { kind: 'rule', name: nameOf(path), path }, (notes) => {
    const text = textAt(reading, path);
    if (!CONTEXT_FILES.includes(nameOf(path)))
      return {
        form: 'context',
        text: SOURCES[reading.source].contextHasImports ? withIncludes(reading, path, text, notes) : text,
      };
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
