import { UserError } from '../base/errors';
import { label } from '../base/markdown';
import { nameOf } from '../base/paths';
import { KINDS } from '../platform/kinds';
import type { Project } from '../project/project';
import type { Option, Questions } from '../protocol/questions';
import type { Item } from '../resolve/precedence';
import { detailOf, dotted, labelOf } from './item-row';
import { idOf, itemWithId, staleRow } from './snapshot';

/** Without an item, all that load in the project. */
export interface ItemChoice {
  readonly project: Project;
  readonly item?: Item;
}

/** The item of `row`; without one, the user's choice among those that load. */
export function chooseItem(
  questions: Questions,
  projects: readonly Project[],
  kind: 'hook' | 'mcp',
  row?: string,
): ItemChoice {
  if (row) {
    const found = itemWithId(projects, row);
    if (found?.item.kind !== kind) throw staleRow();
    return found;
  }
  const { one } = KINDS[kind];
  const options = projects.flatMap((project): Option<ItemChoice>[] => {
    const configuration = project.configuration();
    const { folder, show } = project.context;
    const items = configuration.items.filter((item) => item.kind === kind && item.status === 'active');
    const detail = (...parts: (string | undefined)[]) => label(dotted(projects.length > 1 && nameOf(folder), ...parts));
    const each = items.map((item) => ({
      id: idOf(configuration, item),
      label: labelOf(item),
      detail: detail(detailOf(item), show(item.path)),
      value: { project, item },
    }));
    const all = {
      id: folder,
      label: `All ${one}s`,
      detail: detail(`The ${items.length} that load`),
      value: { project },
    };
    return items.length > 1 ? [all, ...each] : each;
  });
  if (options.length === 0)
    throw new UserError(`No ${one} loads here. The Agylens sidebar shows any that are dropped or switched off.`);
  return questions.choose('item', `Which ${one}`, options);
}
