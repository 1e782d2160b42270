// `agylens mcp tools`.
import { UserError } from '../base/errors';
import { redactProse } from '../base/redact';
import { count } from '../base/words';
import { writeChange } from '../node/write';
import { KINDS } from '../platform/kinds';
import type { Project } from '../project/project';
import type { Item } from '../resolve/precedence';
import { itemsNamed, matching } from '../resolve/select';
import { costOfTools, toolsOf } from '../resolve/servers';
import { enableTools } from '../switching/tools';
import { openProject, show, type TargetFlags } from './open';
import { colors, print } from './terminal';

export interface ToolsFlags extends TargetFlags {
  readonly only?: readonly string[];
  readonly all?: boolean;
}

function serverNamed(project: Project, name: string): Item {
  const servers = project.configuration().items.filter(({ kind, status }) => kind === 'mcp' && status !== 'ignored');
  const named = itemsNamed(servers, [name], KINDS.mcp.one);
  if (new Set(named.map((each) => each.name)).size > 1) throw new UserError('That fits several servers. Name one.');
  return named.find(({ status }) => status === 'active') ?? (named[0] as Item);
}

function printTools({ context }: Project, server: Item): void {
  const tools = toolsOf(context, server);
  if (tools.length === 0)
    return print(`Antigravity has noted no tools for it yet. To ask the server, ${context.steps.probe()}.`);
  for (const { name, hiddenBy, tokens } of tools)
    print([
      hiddenBy ? [colors.dim, '○ '] : [colors.green, '✓ '],
      redactProse(name),
      [colors.dim, `  ${hiddenBy ? `hidden by ${hiddenBy}` : count(tokens, 'token')}`],
    ]);
  print(`They take ${count(costOfTools(tools).tokens, 'token')} of the budget.`);
}

export function chooseTools(name: string, flags: ToolsFlags): void {
  const project = openProject({ ...flags, global: true });
  const server = serverNamed(project, name);
  if (!flags.only && !flags.all) return printTools(project, server);
  const known = toolsOf(project.context, server).map((tool) => tool.name);
  if (known.length === 0 && flags.only?.some((each) => each.includes('*')))
    throw new UserError('Antigravity has noted no tools for it yet, so name each in full.');
  const chosen = flags.only && known.length > 0 ? matching(known, flags.only, 'tool', (tool) => [tool]) : flags.only;
  const change = enableTools(project, server, chosen);
  writeChange(change);
  print(change.differences().length > 0 ? [[colors.green, 'Updated '], show(server.path)] : 'Nothing to do.');
  printTools(project.on(change.files), server);
}
