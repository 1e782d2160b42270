// Skills, and the commands and workflows that become skills.
import { applyEdits } from '../../base/change';
import { childPath, displayPath, nameOf, relativePath, stemOf } from '../../base/paths';
import { inLineEndsOf } from '../../base/span';
import { clip, kebabCase, quote, quoteAll } from '../../base/words';
import { MANUAL_ONLY_KEY } from '../../other-hosts/skills';
import { FOREIGN_SKILL_FIELDS, RESTRICTING_FIELDS, SOURCES } from '../../other-hosts/sources';
import { FOLDERS, pluginItemName } from '../../platform/kinds';
import { SKILL_FILE } from '../../platform/layout';
import { LIMITS } from '../../platform/limits';
import { TURBO_MARKS } from '../../platform/rules';
import { SKILL_FLAGS } from '../../platform/schemas/frontmatter';
import { parseFrontmatter } from '../../syntax/frontmatter';
import { breakUpDashes, formatFrontmatter } from '../../syntax/frontmatter-edit';
import { Markdown } from '../../syntax/markdown';
import { field, stringOf } from '../../syntax/node';
import {
  CannotMigrate,
  convertItem,
  convertOrLeave,
  type DocumentContent,
  type Reading,
  type SourceItem,
} from '../model';
import { assertOwn, pathsIn, textAt, tomlIn } from '../source-files';
import { flatName, isReadme, itemFilesIn, notAnItem } from './folders';
import { type FieldValues, Page } from './front';

export function noteLostFields({ notes }: Page, keys: readonly string[]): void {
  if (keys.length > 0) notes.changes.push(`Left out, as Antigravity does not act on them: ${quoteAll(keys)}.`);
  for (const key of keys.filter((key) => RESTRICTING_FIELDS.includes(key)))
    notes.todo.push(`What it set in ${quote(key)} no longer applies. Write a hook in hooks.json if you rely on it.`);
}

export function readSkills(reading: Reading, folder: string): SourceItem[] {
  const { files } = reading.context;
  const isSkill = (path: string): boolean => files.list(path).has(SKILL_FILE);
  return (isSkill(folder) ? [folder] : pathsIn(reading, folder))
    .filter((path) => isSkill(path) || !isReadme(path))
    .flatMap((bundle) => {
      const path = childPath(bundle, SKILL_FILE);
      const subject = { kind: 'skill', name: nameOf(bundle), path } as const;
      return convertOrLeave(reading, { ...subject, path: bundle }, () => {
        assertOwn(reading, bundle);
        if (!isSkill(bundle)) return [notAnItem(reading, bundle, 'a skill')];
        return convertItem(reading, subject, (notes) => ({
          ...toSkill(reading, new Page(textAt(reading, path), notes), subject.name),
          bundle,
        }));
      });
    });
}

export function readCommands(reading: Reading, folder: string): SourceItem[] {
  const { extension, modelMayRun } = SOURCES[reading.source].commands;
  return itemFilesIn(reading, folder).flatMap((path) => {
    if (!path.endsWith(extension)) return [notAnItem(reading, path, 'a command')];
    const name = flatName(folder, path);
    return convertItem(reading, { kind: 'command', name, path }, (notes) => {
      const text = textAt(reading, path);
      const manual: FieldValues = modelMayRun ? {} : { [MANUAL_ONLY_KEY]: true };
      const command = reading.plugin ? pluginItemName('skill', nameOf(reading.root), name) : name;
      notes.changes.push(`It is now a skill, run as ${quote(`/${command}`)}.`);
      return toSkill(reading, new Page(extension === '.toml' ? fromToml(text) : text, notes), name, {
        name,
        ...manual,
      });
    });
  });
}

function fromToml(text: string): string {
  const { description, prompt } = tomlIn(text);
  if (typeof prompt !== 'string') throw new CannotMigrate('It has no "prompt".');
  return `${formatFrontmatter({ description: typeof description === 'string' ? description : '' })}${prompt.trim()}\n`;
}

/** The skill takes the workflow's name, and so takes its place. */
export function readWorkflow(reading: Reading, path: string): SourceItem[] {
  const name = stemOf(path);
  return convertItem(reading, { kind: 'workflow', name, path }, (notes) => {
    notes.changes.push('It is now a skill of the same name, which shadows the workflow.');
    return toSkill(reading, new Page(textAt(reading, path), notes), name, { name });
  });
}

function toSkill(reading: Reading, page: Page, folderName: string, given: FieldValues = {}): DocumentContent {
  const { notes } = page;
  if (/^\.*$/.test(folderName)) throw new CannotMigrate('It has no usable name.');
  const folder = childPath(childPath(reading.root, FOLDERS.skill), folderName);
  const fields: FieldValues = {
    name: page.value('name') ?? folderName,
    description: migratedDescriptionOf(page, folderName),
  };
  if (!page.value('name') && !given.name) notes.changes.push('It has its folder’s name as "name".');
  if (page.value('user-invocable') === 'false') {
    fields['disable-slash-command'] = true;
    notes.changes.push('"user-invocable: false" is now "disable-slash-command: true".');
  }
  for (const key of SKILL_FLAGS) {
    const written = stringOf(field(page.fields, key))?.toLowerCase();
    if (written !== 'true' && written !== 'false') continue;
    fields[key] = written === 'true';
    notes.changes.push(`"${key}" has no quotes now, for which Antigravity would drop the skill.`);
  }
  if (fields.description === page.value('description')) delete fields.description;
  // Antigravity drops a skill whose metadata is no object.
  const hasOddMetadata = !['object', 'null'].includes(field(page.fields, 'metadata')?.type ?? 'null');
  const lost = page.keys.filter((key) => FOREIGN_SKILL_FIELDS.includes(key) || (key === 'metadata' && hasOddMetadata));
  const unconverted = lost.filter((key) => key !== 'user-invocable' && key !== 'when_to_use');
  noteLostFields(page, unconverted);
  const body = plainBody(reading, page, folder, 'name' in given);
  const text = page.rewritten({ ...fields, ...given }, lost, body);
  const dashes = breakUpDashes(text, parseFrontmatter(text));
  if (dashes.length > 0)
    notes.changes.push('A "---" in its frontmatter is broken up, as Antigravity would stop there.');
  return { form: 'document', as: 'skill', to: childPath(folder, SKILL_FILE), text: applyEdits(text, dashes) };
}

export function migratedDescriptionOf(page: Page, name: string): string {
  const [own, when] = [page.value('description'), page.value('when_to_use')];
  if (!own) page.notes.changes.push('It had no description, so its first line serves as one.');
  const description = own ?? page.summary ?? kebabCase(name);
  if (!when) return description;
  page.notes.changes.push('"when_to_use" is now part of the description.');
  return clip(`${description} ${when}`, Math.max(description.length, LIMITS.descriptionLength));
}

const ARGUMENTS = '<arguments>';

/** The body with words in place of what the other tool filled in before the model saw it. */
function plainBody(
  { source, root, base, global, plugin }: Reading,
  page: Page,
  folder: string,
  isCommand: boolean,
): string {
  const { notes } = page;
  let { body } = page;
  const rewrite = (
    pattern: RegExp | string | undefined,
    to: (inner: string) => string,
    how: string,
    list = notes.changes,
  ): void => {
    const before = body;
    if (pattern) body = body.replaceAll(pattern, (_all, inner: string) => to(inner));
    if (body !== before) list.push(how);
  };
  const place = (path: string): string =>
    global ? `~/${relativePath(base, path)}` : displayPath(path, { folder: base });
  const run = (command: string): string => `(run \`${command.trim()}\` and use its output here)`;
  const syntax = SOURCES[source].commands;
  rewrite(syntax.shell, run, 'Commands that ran before the prompt was sent are now steps for the agent.');
  rewrite(syntax.file, (path) => `(read \`${path}\`)`, 'Files that were inlined are now read by the agent.');
  rewrite(syntax.skillFolder, () => place(folder), `"${syntax.skillFolder}" is now the skill’s path.`);
  if (plugin) rewrite(syntax.pluginFolder, () => place(root), `"${syntax.pluginFolder}" is now the plugin’s path.`);
  // In code, it is more likely the shell's own, unless the skill says that it takes arguments.
  const takesArguments = isCommand || page.keys.some((key) => key.startsWith('argument'));
  const markdown = new Markdown(body);
  const numbered = [...body.matchAll(/\$\d\b(?![.,]\d)|\$ARGUMENTS\[/g)];
  if (syntax.numbersArguments && numbered.some(({ index }) => takesArguments || markdown.isProse(index)))
    notes.todo.push('Antigravity does not fill in "$1" and the like. Say in words which argument is meant.');
  const marks = new RegExp(String.raw`^[ \t]*(?:${Object.keys(TURBO_MARKS).join('|')})[ \t]*(?:\r?\n|$)`, 'gm');
  rewrite(
    marks,
    () => '',
    'Skills have no "// turbo": allow its commands in your permissions, or they ask.',
    notes.todo,
  );
  const before = body;
  rewrite(syntax.arguments, () => ARGUMENTS, 'The placeholder for arguments is now explained in words.');
  const legend = `\`${ARGUMENTS}\` below stands for what the user typed after the command.\n\n`;
  return body === before ? body : inLineEndsOf(body, legend) + body;
}
