// The one writer: each source item into the draft, and a line of the report for it.
import { quote } from '../../base/words';
import type { Item } from '../../resolve/precedence';
import { parseFrontmatter } from '../../syntax/frontmatter';
import { formatJson } from '../../syntax/json-edit';
import { field, stringOf } from '../../syntax/node';
import { CannotMigrate, type DocumentContent, type HookContent, type ItemResult, type SourceItem } from '../model';
import type { Piece } from '../sync/piece';
import { writeContext, writeDocument } from './documents';
import { writeHook } from './hooks';
import { COMPARE, type Output } from './output';
import { shareSkill } from './share';

interface Placement {
  /** The files and folders that are the item's, the main one first. */
  readonly places: readonly string[];
  /** Its name in a file that it shares. */
  readonly key?: string;
  readonly hook?: HookContent;
}

export interface Written extends Placement {
  readonly sourceItem: SourceItem;
  readonly outcome: ItemResult;
  /** The main one first. */
  readonly pieces: readonly Piece[];
}

export interface Writing {
  readonly output: Output;
  /** What loads before the migration. */
  readonly items: readonly Item[];
  /** The skills to share where they are, instead of copying them. */
  readonly shared: ReadonlySet<SourceItem>;
  readonly withheld: ReadonlyMap<SourceItem, CannotMigrate>;
  /** By name, the identity of the one hook that may have it. */
  readonly hookNames: ReadonlyMap<string, string>;
  /** The file that took each name so far. */
  readonly claimed: Map<string, string>;
}

export function writeAll(writing: Writing, sourceItems: readonly SourceItem[]): Written[] {
  return sourceItems.map((sourceItem) => {
    const { kind, name, path, reading } = sourceItem;
    const subject = { source: reading.source, kind, name, path };
    const notes = { changes: [...sourceItem.changes], todo: [...sourceItem.todo] };
    try {
      const reason = writing.withheld.get(sourceItem);
      if (reason) throw reason;
      writing.output.pieces = [];
      const placement = writeItem(writing, { ...sourceItem, ...notes }, writing.shared.has(sourceItem));
      const status = notes.changes.length + notes.todo.length > 0 ? 'changed' : 'carried';
      return {
        sourceItem,
        ...placement,
        pieces: writing.output.pieces,
        outcome: { ...subject, status, to: placement.places[0], ...notes },
      };
    } catch (error) {
      if (!(error instanceof CannotMigrate)) throw error;
      const outcome = { ...subject, why: error.message, changes: [], todo: [error.todo] };
      return { sourceItem, places: [], pieces: [], outcome: { ...outcome, status: 'not-carried' } };
    }
  });
}

/** It adds to the notes of `sourceItem`. */
function writeItem(writing: Writing, sourceItem: SourceItem, isShared: boolean): Placement {
  const { output, shared, claimed } = writing;
  const { content, path, changes, todo } = sourceItem;
  switch (content.form) {
    case 'left':
      throw new CannotMigrate(content.why, todo.join(' '));
    case 'in-place':
      return { places: [path] };
    case 'context':
      return { places: writeContext(output, sourceItem, content) };
    case 'document': {
      if (loadsInPlace(writing, sourceItem, content)) {
        changes.length = todo.length = 0;
        return { places: [path] };
      }
      const key = claimName(writing, sourceItem, content, isShared ? path : content.to);
      const places = isShared ? shareSkill(output, sourceItem, shared) : writeDocument(output, sourceItem, content);
      claimed.set(key, isShared ? path : content.to);
      return { places };
    }
    case 'hook': {
      const { to, name } = writeHook(output, sourceItem, content, writing.hookNames);
      return { places: [to], key: name, hook: content };
    }
    case 'entry': {
      const { to, keys, value } = content;
      output.write(sourceItem, output.merge(to, keys, value, path), [to], formatJson(value));
      return { places: [to], key: keys.at(-1) };
    }
    case 'file':
      output.write(sourceItem, output.create(content.to, content.text, path), [content.to], content.text);
      return { places: [content.to] };
    case 'copy': {
      const { steps, secret } = output.copy(path, content.to, sourceItem, content.without);
      output.write(sourceItem, steps, [content.to], '', secret);
      return { places: [content.to] };
    }
  }
}

/** A link or a manifest may lead Antigravity to the source itself. */
function loadsInPlace({ output, items }: Writing, sourceItem: SourceItem, { as, to }: DocumentContent): boolean {
  const { files } = output.before.context;
  const real = files.realPath(sourceItem.path);
  const isThis = (item: Item): boolean =>
    item.kind === as && item.status === 'active' && files.realPath(item.path) === real;
  return (
    files.realPath(to) === real ||
    (sourceItem.kind === as && !sourceItem.name.startsWith('GEMINI') && items.some(isThis))
  );
}

/** Of two skills or agents with one name only one loads, so a second is not added. */
function claimName(writing: Writing, sourceItem: SourceItem, { as, text }: DocumentContent, to: string): string {
  const { output, items, claimed } = writing;
  const { root, global, plugin } = sourceItem.reading;
  const name = stringOf(field(parseFrontmatter(text).fields, 'name')) ?? sourceItem.name;
  const key = [as, as === 'skill' && plugin ? root : '', name].join('\0');
  const rivals = items.filter(
    (item) => item.status === 'active' && !item.source.legacy && (item.scope === 'global') === global,
  );
  const loaded = plugin && as === 'skill' ? undefined : rivals.find((item) => item.kind === as && item.name === name);
  const other = claimed.get(key) ?? loaded?.path;
  if (as !== 'rule' && other && other !== to)
    throw new CannotMigrate(`${output.show(other)} already has the name ${quote(name)}.`, COMPARE);
  return key;
}
