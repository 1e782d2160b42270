// Which of a server's tools the agent gets.
import { UserError } from '../base/errors';
import { quoteName } from '../base/words';
import { approve, type Approved } from '../gate/gate';
import type { Project } from '../project/project';
import type { Item } from '../resolve/precedence';
import { serverOf } from '../resolve/servers';
import { removeEntry, removeMembers, setValue } from '../syntax/json-edit';
import { entryOf, field } from '../syntax/node';
import { editSwitchFile } from './switch-file';

/** Makes `names` the server's `enabledTools`. Without them it gets all, also those that it gains later. */
export function enableTools(project: Project, item: Item, names: readonly string[] | undefined): Approved {
  const { context } = project;
  const entry = serverOf(context, item)?.node;
  if (entry?.type !== 'object') throw new UserError(`The entry of ${quoteName(item.name)} is not valid. Fix it first.`);
  if (names?.length === 0)
    throw new UserError('An empty "enabledTools" enables every tool. Switch the server off instead.');
  const step = editSwitchFile(context, item.path, (text) => {
    const [allowed, denied] = [entryOf(entry, 'enabledTools'), field(entry, 'disabledTools')];
    // The list of disabled tools wins.
    const lifted = denied
      ? removeMembers(text, denied, (at) => names?.includes(denied.items[at]?.value as string) ?? true)
      : [];
    if (names) return [...lifted, ...setValue(text, entry, ['enabledTools'], names)];
    return [...lifted, ...(allowed ? removeEntry(text, entry, allowed) : [])];
  });
  return approve(project, project.boundsFor(item.path), [step], { isRequested: true });
}
