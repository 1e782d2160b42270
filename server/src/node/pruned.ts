// What `prune --write` has switched off, so that `--undo` switches on just that.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { orNothing, UserError } from '../base/errors';
import { parentOf } from '../base/paths';
import type { Context } from '../model/context';
import type { Reach } from '../protocol/views';
import type { Item } from '../resolve/precedence';
import { reasonOf } from './writer/system';

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 20);

/** One line for each item. It holds no names, as a server's may be a secret. */
export class PrunedItems {
  private readonly path: string;

  constructor({ home, top }: Context, reach: Reach) {
    this.path = `${home}/.cache/agylens/pruned-${digestOf(reach === 'global' ? reach : top())}`;
  }

  among(items: readonly Item[]): Item[] {
    const known = new Set(this.read());
    return items.filter((item) => known.has(lineOf(item)));
  }

  add(items: readonly Item[]): void {
    this.write([...this.read(), ...items.map(lineOf)]);
  }

  /** For items that are on again, so that a later `disable` of them is not undone. */
  remove(items: readonly Item[]): void {
    const [known, gone] = [this.read(), new Set(items.map(lineOf))];
    if (known.length > 0) this.write(known.filter((line) => !gone.has(line)));
  }

  private read(): string[] {
    return orNothing(() => fs.readFileSync(this.path, 'utf8').split('\n')) ?? [];
  }

  private write(lines: readonly string[]): void {
    try {
      fs.mkdirSync(parentOf(this.path), { recursive: true });
      fs.writeFileSync(this.path, lines.join('\n'));
    } catch (error) {
      throw new UserError(
        `Could not keep the record for "prune --undo" in ${parentOf(this.path)}: ${reasonOf(error)}.`,
      );
    }
  }
}

export function forgetPruned(context: Context, items: readonly Item[]): void {
  for (const reach of ['project', 'global'] as const) new PrunedItems(context, reach).remove(items);
}

const lineOf = ({ kind, path, name, extent }: Item): string => digestOf(`${kind} ${path} ${extent ? name : ''}`);
