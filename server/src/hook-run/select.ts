// The handlers that an event reaches.
import { redactProse } from '../base/redact';
import type { Span } from '../base/span';
import { capitalize } from '../base/words';
import type { HookCall } from '../model/hook-tests';
import { type Handler, handlersIn } from '../model/hooks';
import { readJson } from '../model/read-json';
import { buildsBefore, lacks, SINCE } from '../platform/builds';
import type { Project } from '../project/project';
import { isDropped, type Item, statusWordOf } from '../resolve/precedence';
import { compileMatcher } from '../syntax/matcher';

/** Narrows a run to part of the effective configuration. */
export interface Selection {
  /** The path of one `hooks.json`. */
  readonly file?: string;
  readonly hook?: string;
  /** With `file`: the offset at which one handler's object starts. */
  readonly handlerAt?: number;
}

/** A hook, or one handler of it, that does not run. */
export interface Skipped {
  readonly hook: string;
  readonly path: string;
  readonly span: Span;
  readonly why: string;
}

export interface Selected {
  readonly item: Item;
  readonly handler: Handler & { readonly command: string };
}

/** A plugin's author tests it where it is written, although it loads only once it is installed. */
function asInstalled(project: Project, item: Item): Item {
  const { source, name, path, off } = item;
  if (item.status !== 'ignored' || isDropped(item) || !source.plugin || source.misplaced) return item;
  if (project.analysisAt(path)?.definitions.find(({ definition }) => definition.name === name)?.problem) return item;
  return off ? { ...item, status: 'disabled', reason: off } : { ...item, status: 'active', reason: undefined };
}

/** The hooks in `selection`, and the folder where work starts: for a file in a package, that package. */
export function selectHooks(project: Project, { file, hook }: Selection): { folder: string; items: Item[] } {
  const { files, folder: top } = project.context;
  const isWanted = (item: Item): boolean =>
    item.kind === 'hook' &&
    (hook === undefined || item.name === hook) &&
    (file === undefined || files.realPath(item.path) === files.realPath(file));
  const items = project.configuration().items.filter(isWanted);
  const folder = file && items[0]?.package;
  if (folder) return { folder, items: project.configurationFrom(folder).items.filter(isWanted) };
  const isMeant = (item: Item): boolean => file !== undefined || hook !== undefined || item.source.plugin === top;
  return { folder: top, items: items.map((item) => (isMeant(item) ? asInstalled(project, item) : item)) };
}

export function selectHandlers(
  project: Project,
  { event, tool = '' }: HookCall,
  selection: Selection,
): { folder: string; selected: Selected[]; skipped: Skipped[] } {
  const selected: Selected[] = [];
  const skipped: Skipped[] = [];
  const { folder, items } = selectHooks(project, selection);
  for (const item of items) {
    const skip = (span: Span, why: string) => skipped.push({ hook: item.name, path: item.path, span, why });
    const handlers = handlersIn(readJson(project.context.files, item.path)?.root).filter(
      ({ hook, node }) => hook === item.name && (selection.handlerAt ?? node.span.start) === node.span.start,
    );
    const due = handlers.filter((handler) => handler.event === event);
    if (item.status !== 'active') {
      if (isDropped(item) || due.length > 0) skip(item.span, `It is ${statusWordOf(item)}. ${item.reason}`);
      continue;
    }
    for (const handler of due) {
      const { group, command, node } = handler;
      if (group && !compileMatcher(group.matcher).selects(tool))
        skip(node.span, `Its matcher does not select ${redactProse(tool)}.`);
      else if (event === 'Stop' && lacks(project.context.build(), SINCE.stopHooks))
        skip(node.span, `${capitalize(buildsBefore(SINCE.stopHooks))} run no Stop hooks.`);
      else if (handler.isPrompt || command === undefined)
        skip(node.span, 'It asks a model, which cannot be simulated.');
      else selected.push({ item, handler: { ...handler, command } });
    }
  }
  return { folder, selected, skipped };
}
