import type { Context } from '../model/context';
import type { Budget } from './budgets';
import type { Item } from './precedence';

/** What loads when work starts in one folder. */
export interface Configuration {
  readonly context: Context;
  readonly items: readonly Item[];
  readonly budgets: readonly Budget[];
}
