import { GLOB_KEYS, type Trigger } from '../platform/rules';

/** What people write for a trigger, in letters alone. */
export const TRIGGER_SYNONYMS: ReadonlyMap<string, Trigger> = new Map([
  ['always', 'always_on'],
  ['alwaysapply', 'always_on'],
  ['globs', 'glob'],
  ['filematch', 'glob'],
  ['model', 'model_decision'],
  ['agentrequested', 'model_decision'],
  ['mention', 'manual'],
]);

/** Keys by which other tools, or guesses at this one, say when a rule applies. */
export const FOREIGN_RULE_KEYS: ReadonlyMap<string, { means: 'always' | 'globs'; tool?: string }> = new Map([
  ['alwaysApply', { means: 'always', tool: 'Cursor' }],
  ['always_on', { means: 'always' }],
  ['alwaysOn', { means: 'always' }],
  ['applyTo', { means: 'globs', tool: 'Copilot' }],
  ['paths', { means: 'globs', tool: 'Claude Code' }],
]);

/** Every key that says when a rule applies, here or elsewhere. */
export const WHEN_KEYS: readonly string[] = ['trigger', ...GLOB_KEYS, ...FOREIGN_RULE_KEYS.keys()];
