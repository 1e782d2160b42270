import { childPath } from '../../base/paths';
import { quote, quoteAll } from '../../base/words';
import { readServer } from '../../model/mcp';
import { MODEL_TIERS } from '../../other-hosts/models';
import { placesOf } from '../../other-hosts/sources';
import { CLAUDE_MCP_PREFIX, FOREIGN_TOOLS } from '../../other-hosts/tool-names';
import { AGENT_MODELS } from '../../platform/agents';
import { FOLDERS } from '../../platform/kinds';
import { SERVERS_KEY } from '../../platform/mcp';
import {
  CURRENT_TOOLS,
  EAGER_MCP_PREFIX,
  MCP_CALL_TOOL,
  nameForAgents,
  SHELL_TOOL,
  WRITING_TOOLS,
} from '../../platform/tools';
import { field, lastEntries, stringsOf } from '../../syntax/node';
import { CannotMigrate, convertItem, type DocumentContent, type Reading, type SourceItem } from '../model';
import { textAt } from '../source-files';
import { flatName, itemFilesIn, notAnItem } from './folders';
import { type FieldValues, Page } from './front';
import { convertServer } from './servers';
import { migratedDescriptionOf, noteLostFields } from './skills';

const CARRIED_FIELDS = ['name', 'description', 'tools', 'model', 'disallowedTools', 'readonly', 'skills', SERVERS_KEY];
/** What an agent that named no tools could do in its own tool. */
const USUAL_TOOLS = [...new Set([...FOREIGN_TOOLS.values()].map(({ means }) => means)), MCP_CALL_TOOL];

export const readAgents = (reading: Reading, folder: string): SourceItem[] =>
  itemFilesIn(reading, folder).flatMap((path) => {
    if (!path.endsWith('.md')) return [notAnItem(reading, path, 'an agent')];
    const stem = flatName(folder, path);
    return convertItem(reading, { kind: 'agent', name: stem, path }, (notes) =>
      toAgent(reading, new Page(textAt(reading, path), notes), stem),
    );
  });

export function toAgent(reading: Reading, page: Page, stem: string): DocumentContent {
  const { notes } = page;
  if (page.value('kind') === 'remote')
    throw new CannotMigrate('Antigravity has no remote agents.', 'Reach it through an MCP server.');
  const fields: FieldValues = {
    name: page.value('name') ?? stem,
    ...toolsOf(page),
    ...skillsOf(reading, page),
    ...serversOf(reading, page),
  };
  if (!page.value('description')) fields.description = migratedDescriptionOf(page, stem);
  const model = page.value('model');
  if (model && !AGENT_MODELS.some((known) => known === model)) {
    const tier = MODEL_TIERS.find(([pattern]) => pattern.test(model))?.[1] ?? 'inherit';
    fields.model = tier;
    notes.changes.push(`The model ${quote(model)} is now ${quote(tier)}.`);
  }
  const lost = page.keys.filter((key) => !CARRIED_FIELDS.includes(key));
  noteLostFields(page, lost);
  const text = page.rewritten(fields, [...lost, 'disallowedTools', 'readonly', 'skills', SERVERS_KEY]);
  return { form: 'document', as: 'agent', to: childPath(childPath(reading.root, FOLDERS.agent), `${stem}.md`), text };
}

/** The other tools name them, and Antigravity takes their paths. */
function skillsOf({ context, base, root, source, global, plugin }: Reading, page: Page): FieldValues {
  const names = page
    .strings('skills')
    .flatMap((text) => text.split(','))
    .map((name) => name.trim())
    .filter(Boolean);
  const ofTool = placesOf(source, global ? 'global' : 'workspace').filter(([, holds]) => holds === 'skills');
  const folders = [
    ...[root, plugin].flatMap((each) => (each ? childPath(each, FOLDERS.skill) : [])),
    ...ofTool.map(([place]) => childPath(base, place)),
  ];
  const found = names.filter(
    (name) => !name.includes('/') && folders.some((folder) => context.files.exists(childPath(folder, name))),
  );
  const missing = names.filter((name) => !found.includes(name));
  if (missing.length > 0)
    page.notes.todo.push(`It loses the skills ${quoteAll(missing)}, which are not here. Add their paths to "skills".`);
  if (found.length === 0) return {};
  page.notes.changes.push('Its skills are listed by their paths.');
  return { skills: found.map((name) => `../${FOLDERS.skill}/${name}`) };
}

/** One that it only names is a server of the project, which it inherits. */
function serversOf(reading: Reading, page: Page): FieldValues {
  const given = field(page.fields, SERVERS_KEY);
  const defined = [given, ...(given?.items ?? [])].flatMap(lastEntries).filter(({ node }) => node.type === 'object');
  const inherited = stringsOf(given).length > 0 ? { inheritMcp: true } : undefined;
  if (inherited) page.notes.changes.push(`It gets all MCP servers, and not only ${quoteAll(stringsOf(given))}.`);
  const servers = defined.map((entry) => ({
    name: entry.key,
    ...convertServer(reading, readServer(entry), page.notes),
  }));
  return { ...inherited, ...(servers.length > 0 && { [SERVERS_KEY]: servers }) };
}

const isMcp = (name: string): boolean => name.startsWith(CLAUDE_MCP_PREFIX) || name.startsWith(EAGER_MCP_PREFIX);

function ownName(written: string): string | undefined {
  const name = written.replace(/\(.*/, '');
  if (isMcp(name)) return MCP_CALL_TOOL;
  return FOREIGN_TOOLS.get(name)?.means ?? CURRENT_TOOLS.find((own) => own === name);
}

/** Always a list, as sources disagree on what an agent without one may use. */
function toolsOf(page: Page): FieldValues {
  const { notes } = page;
  const listed = (key: string): string[] =>
    page.strings(key).flatMap((text) => text.match(/[\w*-]+(?:\([^)]*\))?/g) ?? []);
  const written = listed('tools');
  const isOpen = !page.keys.includes('tools') || written.includes('*');
  const barred = listed('disallowedTools').map(ownName);
  if (page.value('readonly') === 'true') barred.push(SHELL_TOOL, ...WRITING_TOOLS);
  const wanted = isOpen ? USUAL_TOOLS : written.flatMap((name) => ownName(name) ?? []);
  const allowed = [...new Set(wanted)].filter((name) => !barred.includes(name));
  const tools = allowed.filter((name) => name !== MCP_CALL_TOOL).map(nameForAgents);
  if (tools.length === 0)
    throw new CannotMigrate(
      'None of its tools has a counterpart, and an empty list may grant all.',
      'Write the agent anew.',
    );
  if (tools.join() !== written.join()) notes.changes.push('Its tools are listed by Antigravity’s names.');
  const unknown = isOpen ? [] : written.filter((name) => !ownName(name));
  if (unknown.length > 0) notes.changes.push(`It loses ${quoteAll(unknown)}, which Antigravity lacks.`);
  const narrowed = written.filter(
    (name) => allowed.includes(ownName(name) ?? '') && (name.includes('(') || isMcp(name)),
  );
  if (narrowed.length > 0)
    notes.todo.push(
      `It had only ${quoteAll(narrowed)}, and now has the whole tool. Limit it with a hook if that matters.`,
    );
  // MCP tools are inherited, and cannot be listed.
  return allowed.includes(MCP_CALL_TOOL) ? { tools } : { tools, inheritMcp: false };
}
