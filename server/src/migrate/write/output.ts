// The steps of a migration. An item whose steps the gate refuses is not carried.
import { type Change, editStep, insert, type Step, type TextEdit } from '../../base/change';
import { canonicalJson } from '../../base/digest';
import { childPath, isWithin, relativePath } from '../../base/paths';
import { holdsCredential } from '../../base/secrets';
import { inLineEndsOf } from '../../base/span';
import { quote, quoteAll } from '../../base/words';
import type { Purpose } from '../../gate/purpose';
import type { Trial } from '../../gate/trial';
import { committerOf, committerOfText, repositoryHolding } from '../../model/committed';
import { nodeAt } from '../../model/data';
import { editJson } from '../../model/edit-json';
import { PERSONAL_FILE } from '../../other-hosts/sources';
import { setValue } from '../../syntax/json-edit';
import type { Node } from '../../syntax/node';
import { BOM } from '../../workspace/document';
import { Refusal } from '../../workspace/draft';
import type { Files } from '../../workspace/files';
import { GIT_IGNORE_FILE } from '../../workspace/git-ignore';
import { CannotMigrate, type Destination, type Notes, type SourceItem } from '../model';
import { assertOwn, filesBelow, isIgnored, leadsOffLimits } from '../source-files';
import type { Piece } from '../sync/piece';

export const COMPARE = 'Keep yours; or delete or rename it, to get the other tool’s from the next migration.';

const comparable = (content: unknown): unknown =>
  typeof content === 'string' ? content.replace(BOM, '').replaceAll('\r\n', '\n') : JSON.stringify(content);

export const isSameJson = (a: unknown, b: unknown): boolean => canonicalJson(a) === canonicalJson(b);

export class Output {
  /** The destination as it is with the steps so far. */
  readonly after: Destination;
  readonly files: Files;
  /** What the current item has written, or found written. */
  pieces: Piece[] = [];

  constructor(
    readonly before: Destination,
    private readonly trial: Trial,
    private readonly purpose: Purpose,
  ) {
    this.after = { ...before, context: trial.result.context };
    this.files = trial.draft.files;
  }

  show(path: string): string {
    return quote(this.before.context.show(path));
  }

  /** Takes all of one item's steps, or none. */
  apply(change: Change): void {
    try {
      if (change.length > 0) this.trial.add(change, this.purpose);
    } catch (error) {
      throw error instanceof Refusal ? new CannotMigrate(error.message) : error;
    }
  }

  /** Applies the steps of one item, with `places` kept out of git if its source is, and its `secret` files in any case. */
  write(sourceItem: SourceItem, steps: Change, places: string[], text: string, secret: string[] = []): void {
    if (steps.length === 0) return;
    const why = this.secrecyOf(sourceItem.path, text);
    this.apply([...this.hide(why ? places : secret, why ?? 'it holds a credential', sourceItem), ...steps]);
  }

  /** `from` is the source that the text is taken from. */
  create(path: string, text: string, from?: string): Step[] {
    this.pieces.push({ path, keys: [] });
    return this.holds(path, text) ? [] : [{ op: 'create', path, text, from }];
  }

  /** A file or a folder. What git ignores inside a folder that it otherwise keeps is left behind. */
  copy(from: string, to: string, notes: Notes, without?: string): { steps: Step[]; secret: string[] } {
    const { before } = this;
    const { files } = before.context;
    assertOwn(before, from);
    const isKept = (path: string): boolean =>
      !path.endsWith('/.git') && !leadsOffLimits(before, path) && (isIgnored(before, from) || !isIgnored(before, path));
    const all = filesBelow(before, from, isKept).filter((path) => path !== without);
    const paths = all.filter((path) => files.kind(path) === 'file' && isKept(path));
    const behind = all.filter((path) => !paths.includes(path)).map((path) => relativePath(from, path));
    if (behind.length > 0)
      notes.todo.push(`Not copied, as private or unreadable: ${quoteAll(behind)}. Copy what it needs.`);
    const copies = paths.map((path) => ({
      path,
      to: to + path.slice(from.length),
      content: files.system.read(files.realPath(path)),
    }));
    for (const copy of copies) this.pieces.push({ path: copy.to, keys: [] });
    return {
      steps: copies.flatMap(({ path, to, content }): Step[] =>
        this.holds(to, content) ? [] : [{ op: 'copy', path, to }],
      ),
      secret: copies
        .filter(({ path, content }) => typeof content === 'string' && holdsCredential(path, content))
        .map((copy) => copy.to),
    };
  }

  notValid(path: string): CannotMigrate {
    return new CannotMigrate(`${this.show(path)} holds no valid JSON object to add to.`);
  }

  /** `from` is the source that the added text is taken from. */
  edit(path: string, from: string | undefined, edit: (text: string, root: Node) => TextEdit[]): Step[] {
    if (this.files.kind(path)) assertOwn(this.after, path);
    const step = editJson(this.files, path, edit);
    if (!step) throw this.notValid(path);
    return step.op === 'edit' && step.edits.length === 0 ? [] : [{ ...step, from }];
  }

  /** Adds a value by its keys. A key that holds another value is a clash. */
  merge(path: string, keys: readonly string[], value: unknown, from?: string): Step[] {
    this.pieces.push({ path, keys });
    return this.edit(path, from, (text, root) => {
      const nodes = keys.map((_key, at) => nodeAt(root, keys.slice(0, at + 1)));
      const existing = nodes.at(-1);
      if (existing && isSameJson(existing.value, value)) return [];
      if (existing || nodes.some((node) => node && node.type !== 'object'))
        throw new CannotMigrate(`${this.show(path)} already has a different ${quote(keys.at(-1)!)}.`, COMPARE);
      return setValue(text, root, keys, value);
    });
  }

  /** Why the text from `source` must stay out of git, if it must. */
  secrecyOf(source: string, text = ''): string | undefined {
    if (holdsCredential(source, text)) return 'it holds a credential';
    const top = repositoryHolding(this.after.context, childPath(this.files.realPath(this.after.root), GIT_IGNORE_FILE));
    const isHidden = top !== undefined && committerOfText(this.before.context, source) !== top;
    return PERSONAL_FILE.test(source) || isHidden ? 'its source is not committed' : undefined;
  }

  /** Whether git would commit `path`. */
  isPublic(path: string): boolean {
    return committerOf(this.after.context, path) !== undefined;
  }

  /** Has git ignore `paths`. A file that was there before may be tracked, and then ignoring it would do nothing. */
  hide(paths: readonly string[], why: string, notes: Notes): Step[] {
    const { root, context } = this.before;
    const open = paths.filter((path) => this.isPublic(path));
    if (open.length === 0) return [];
    const tracked = open.find((path) => context.files.exists(path) || !isWithin(root, path));
    if (tracked)
      throw new CannotMigrate(
        `Git would commit ${this.show(tracked)}, and ${why}.`,
        'Have git ignore that file and migrate again, or add the item to your global configuration.',
      );
    notes.changes.push(`Git ignores ${open.map((path) => this.show(path)).join(', ')}, as ${why}.`);
    const lines = open.map(
      (path) =>
        `/${relativePath(root, path)
          .replace(/[\\*?[\] ]/g, '\\$&')
          .replace(/[\r\n]/g, '?')}\n`,
    );
    const path = childPath(root, GIT_IGNORE_FILE);
    const { text } = this.files.read(path);
    if (text === undefined) return [{ op: 'create', path, text: lines.join('') }];
    const addition = (/[^\n]$/.test(text) ? '\n' : '') + lines.join('');
    return [editStep({ path, text }, [insert(text.length, inLineEndsOf(text, addition))])];
  }

  /** Whether `path` has `content` already. Any other content there is a clash. */
  private holds(path: string, content: unknown): boolean {
    const { files } = this;
    if (!files.kind(path)) return false;
    if (comparable(files.system.read(files.realPath(path))) === comparable(content)) return true;
    const isOurs = !this.before.context.files.kind(path);
    throw new CannotMigrate(
      `${this.show(path)} ${isOurs ? 'is taken by another item' : 'already exists and differs'}.`,
      COMPARE,
    );
  }
}
