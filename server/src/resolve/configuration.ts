import type { Context } from '../model/context';
import type { Source } from '../model/source';
import type { Budget } from './budgets';
import type { Item } from './precedence';

/** What loads when work starts in one folder. */
export interface Configuration {
  readonly context: Context;
  readonly items: readonly Item[];
  /** Those that have a say in it. */
  readonly manifests: readonly Source[];
  readonly budgets: readonly Budget[];
}
