// What `prune --write` has switched off, so that `--undo` switches on just that.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { orNothing } from '../base/errors';
import { parentOf } from '../base/paths';
import type { Item } from '../resolve/precedence';

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 20);

/** One line for each item. It holds no names, as a server's may be a secret. */
export class PrunedItems {
  private readonly path: string;

  /** `place` is the project or the global root. */
  constructor(home: string, place: string) {
    this.path = `${home}/.cache/agylens/pruned-${digestOf(place)}`;
  }

  among(items: readonly Item[]): Item[] {
    const known = new Set(orNothing(() => fs.readFileSync(this.path, 'utf8').split('\n')));
    return items.filter((item) => known.has(lineOf(item)));
  }

  add(items: readonly Item[]): void {
    fs.mkdirSync(parentOf(this.path), { recursive: true });
    fs.appendFileSync(this.path, items.map((item) => `${lineOf(item)}\n`).join(''));
  }

  clear(): void {
    fs.rmSync(this.path, { force: true });
  }
}

const lineOf = ({ kind, path, name, extent }: Item): string => digestOf(`${kind} ${path} ${extent ? name : ''}`);
