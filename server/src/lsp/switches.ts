// The checkboxes of the sidebar, pruning, and the choice of a server's tools.
import type { Connection } from 'vscode-languageserver';
import { UserError } from '../base/errors';
import { label } from '../base/markdown';
import { redactProse } from '../base/redact';
import { count, quoteName } from '../base/words';
import { forgetPruned, PrunedItems } from '../node/pruned';
import type { Project } from '../project/project';
import type { SwitchState } from '../protocol/changes';
import { nextPrompt, Questions } from '../protocol/questions';
import type { Reach } from '../protocol/views';
import type { Answers } from '../protocol/wizard';
import type { Item } from '../resolve/precedence';
import { toolsOf } from '../resolve/servers';
import { prune } from '../switching/prune';
import { isHeldInHome, reachesOf } from '../switching/reach';
import { describeSome, notesOn } from '../switching/report';
import { type Switched, switchItems } from '../switching/switch';
import { enableTools } from '../switching/tools';
import { itemsOfGroup } from '../views/rows';
import { itemsWithIds, itemWithId, snapshotOf, staleRow } from '../views/snapshot';
import type { Changes } from './changes';
import { serve } from './requests';
import type { Session } from './session/session';

const REACHES: Record<Reach, { label: string; detail: string }> = {
  project: { label: 'This Project', detail: 'A manifest in the project excludes it, so git will show a change.' },
  global: { label: 'All Projects', detail: 'The switch goes into your global configuration.' },
};

export function serveSwitches(connection: Connection, session: Session, changes: Changes): void {
  function itemsOfRow({ row, kind, onlyProblems = false }: SwitchState): { project: Project; items: Item[] } {
    const found = itemWithId(session.projects, row);
    if (found) return { project: found.project, items: [found.item] };
    for (const project of session.projects) {
      const items = kind ? itemsOfGroup(snapshotOf(project), { kind, onlyProblems }, row) : [];
      if (items.length > 0) return { project, items };
    }
    throw staleRow();
  }

  function readSwitch(state: SwitchState) {
    const { project, items } = itemsOfRow(state);
    const title = `Switch ${state.on ? 'on' : 'off'} ${describeSome(items)}`;
    const possible = [...new Set(items.flatMap(reachesOf))].filter(
      (each) => each === 'global' || session.folders.length > 0,
    );
    const options = possible.map((id) => ({ id, ...REACHES[id], value: id }));
    // What the project has switched off comes back first, so that a tick never undoes more than the untick before it.
    const isOffHere = items.some((item) => item.status === 'disabled' && !isHeldInHome(item));
    const toSwitchOn: Reach = isOffHere ? 'project' : 'global';
    const isAsked = !state.on && options.length > 0;
    const reach = isAsked
      ? new Questions(title, state.answers).choose('reach', 'For which projects', options)
      : toSwitchOn;
    return { project, title, items, reach };
  }

  function write(project: Project, title: string, switched: Switched): boolean {
    const { change, items } = switched;
    changes.write(change, title, { notes: notesOn(project.context, switched), isQuiet: items.length < 2 });
    return items.length > 0;
  }

  serve(connection, 'agylens/switch/next', (state) => nextPrompt(() => readSwitch(state)));
  serve(connection, 'agylens/switch/write', (state) => {
    const { project, title, items, reach } = readSwitch(state);
    const switched = switchItems(project, items, state.on, reach);
    const isWritten = write(project, title, switched);
    if (state.on) forgetPruned(project.context, switched.items);
    return isWritten;
  });

  serve(connection, 'agylens/prune', ({ rows, reach }) => {
    const ids = new Set(rows);
    for (const project of session.projects) {
      const items = itemsWithIds(project, ids);
      if (items.length === 0) continue;
      const switched = prune(project, items, reach);
      new PrunedItems(project.context, reach).add(switched.items);
      return write(project, `Switch off ${describeSome(items)}`, switched);
    }
    throw staleRow();
  });

  function readTools({ row, answers }: { row: string; answers: Answers }) {
    const found = itemWithId(session.projects, row);
    if (!found) throw staleRow();
    const { project, item } = found;
    const tools = toolsOf(project.context, item);
    if (tools.length === 0) throw new UserError(`Its tools are not known yet. First ${project.context.steps.probe()}.`);
    const title = `Choose the tools of ${quoteName(item.name)}`;
    const options = tools.map(({ name, tokens, hiddenBy }, at) => ({
      id: String(at),
      label: label(redactProse(name)),
      detail: count(tokens, 'token'),
      value: name,
      startsUnticked: !!hiddenBy,
    }));
    const names = new Questions(title, answers).tick('tools', 'The tools that the agent gets', options);
    return { project, item, title, names: names.length < tools.length ? names : undefined };
  }

  serve(connection, 'agylens/tools/next', (state) => nextPrompt(() => readTools(state)));
  serve(connection, 'agylens/tools/write', (state) => {
    const { project, item, title, names } = readTools(state);
    changes.write(enableTools(project, item, names), title);
    return null;
  });
}
