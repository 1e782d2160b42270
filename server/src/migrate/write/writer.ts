// The one writer: each sourceItem into the draft, and a line of the report for it.
import { quote } from '../../base/words';
import type { SourceId } from '../../other-hosts/sources';
import type { Item } from '../../resolve/precedence';
import { parseFrontmatter } from '../../syntax/frontmatter';
import { formatJson } from '../../syntax/json-edit';
import { field, stringOf } from '../../syntax/node';
import {
  CannotMigrate,
  type DocumentContent,
  type HookContent,
  type ItemName,
  type Notes,
  type SourceItem,
} from '../model';
import { writeContext, writeDocument, writeFiles } from './documents';
import { writeHook } from './hooks';
import { COMPARE, type Output } from './output';
import { shareSkill } from './share';

export interface ItemResult extends ItemName, Notes {
  readonly source: SourceId;
  readonly status: 'carried' | 'changed' | 'not-carried';
  /** Where Antigravity finds it. */
  readonly to?: string;
  readonly why?: string;
}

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
}

export interface Writing {
  readonly output: Output;
  /** What loads before the migration. */
  readonly items: readonly Item[];
  /** The skills to share where they are, instead of copying them. */
  readonly shared: ReadonlySet<SourceItem>;
  readonly withheld: ReadonlyMap<SourceItem, CannotMigrate>;
}

export function writeAll(writing: Writing, sourceItems: readonly SourceItem[]): Written[] {
  const claimed = new Map<string, string>();
  return sourceItems.map((sourceItem) => {
    const { kind, name, path, reading } = sourceItem;
    const subject = { source: reading.source, kind, name, path };
    const notes = { changes: [...sourceItem.changes], todo: [...sourceItem.todo] };
    try {
      const placement = writePiece(writing, sourceItem, notes, claimed);
      const status = notes.changes.length + notes.todo.length > 0 ? 'changed' : 'carried';
      return { sourceItem, ...placement, outcome: { ...subject, status, to: placement.places[0], ...notes } };
    } catch (error) {
      if (!(error instanceof CannotMigrate)) throw error;
      const outcome = { ...subject, why: error.message, changes: [], todo: [error.todo] };
      return { sourceItem, places: [], outcome: { ...outcome, status: 'not-carried' } };
    }
  });
}

function writePiece(writing: Writing, sourceItem: SourceItem, notes: Notes, claimed: Map<string, string>): Placement {
  const { output, withheld } = writing;
  const { content, path } = sourceItem;
  const reason = withheld.get(sourceItem);
  if (reason) throw reason;
  switch (content.form) {
    case 'left':
      throw new CannotMigrate(content.why, sourceItem.todo.join(' '));
    case 'in-place':
      return { places: [path] };
    case 'context':
      return { places: writeContext(output, sourceItem, content.text, notes) };
    case 'document': {
      if (loadsInPlace(writing, sourceItem, content)) {
        notes.changes.length = notes.todo.length = 0;
        return { places: [path] };
      }
      const linked = writing.shared.has(sourceItem);
      const key = claimName(writing, sourceItem, content, linked ? path : content.to, claimed);
      const places = linked
        ? shareSkill(output, sourceItem, writing.shared, notes)
        : writeDocument(output, sourceItem, content, notes);
      claimed.set(key, linked ? path : content.to);
      return { places };
    }
    case 'hook': {
      const { to, name } = writeHook(output, sourceItem, content, notes);
      return { places: [to], key: name, hook: content };
    }
    case 'entry': {
      const { to, keys, value } = content;
      writeFiles(
        output,
        sourceItem,
        { steps: output.merge(to, keys, value, path), secret: [] },
        [to],
        formatJson(value),
        notes,
      );
      return { places: [to], key: keys.at(-1) };
    }
    case 'file':
      writeFiles(
        output,
        sourceItem,
        { steps: output.create(content.to, content.text, path), secret: [] },
        [content.to],
        content.text,
        notes,
      );
      return { places: [content.to] };
    case 'copy':
      writeFiles(output, sourceItem, output.copy(path, content.to, notes, content.without), [content.to], '', notes);
      return { places: [content.to] };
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
function claimName(
  writing: Writing,
  sourceItem: SourceItem,
  { as, text }: DocumentContent,
  to: string,
  claimed: Map<string, string>,
): string {
  const { output, items } = writing;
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
