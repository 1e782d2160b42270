import { childPath } from '../../base/paths';
import { quote, quoteAll } from '../../base/words';
import { MODEL_TIERS } from '../../other-hosts/models';
import { CLAUDE_MCP_PREFIX, FOREIGN_TOOLS } from '../../other-hosts/tool-names';
import { AGENT_MODELS } from '../../platform/agents';
import { FOLDERS } from '../../platform/kinds';
import {
  CURRENT_TOOLS,
  EAGER_MCP_PREFIX,
  MCP_CALL_TOOL,
  nameForAgents,
  SHELL_TOOL,
  WRITING_TOOLS,
} from '../../platform/tools';
import { CannotMigrate, convertItem, type Reading, type SourceItem } from '../model';
import { textAt } from '../source-files';
import { flatName, itemFilesIn, notAnItem } from './folders';
import { type FieldValues, Page } from './front';
import { migratedDescriptionOf, noteLostFields } from './skills';

const CARRIED_FIELDS = ['name', 'description', 'tools', 'model', 'disallowedTools', 'readonly'];
/** What an agent that named no tools could do in its own tool. */
const USUAL_TOOLS = [...new Set([...FOREIGN_TOOLS.values()].map(({ means }) => means)), MCP_CALL_TOOL];

export const readAgents = (reading: Reading, folder: string): SourceItem[] =>
  itemFilesIn(reading, folder).flatMap((path) => {
    if (!path.endsWith('.md')) return [notAnItem(reading, path, 'an agent')];
    const stem = flatName(folder, path);
    return convertItem(reading, { kind: 'agent', name: stem, path }, (notes) => {
      const page = new Page(textAt(reading, path), notes);
      if (page.value('kind') === 'remote')
        throw new CannotMigrate('Antigravity has no remote agents.', 'Reach it through an MCP server.');
      const fields: FieldValues = { name: page.value('name') ?? stem, ...toolsOf(page) };
      if (!page.value('description')) fields.description = migratedDescriptionOf(page, stem);
      const model = page.value('model');
      if (model && !AGENT_MODELS.some((known) => known === model)) {
        fields.model = MODEL_TIERS.find(([pattern]) => pattern.test(model))?.[1] ?? 'inherit';
        notes.changes.push(`The model ${quote(model)} is now ${quote(fields.model)}.`);
      }
      const lost = page.keys.filter((key) => !CARRIED_FIELDS.includes(key));
      noteLostFields(page, lost);
      const text = page.rewritten(fields, [...lost, 'disallowedTools', 'readonly']);
      const to = childPath(childPath(reading.root, FOLDERS.agent), `${stem}.md`);
      return { form: 'document', as: 'agent', to, text };
    });
  });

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
