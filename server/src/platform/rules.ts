export const TRIGGERS = {
  always_on: { effect: 'The whole rule is in context on every turn.' },
  glob: { effect: 'The rule is added once the agent touches a file that matches `globs`.', needs: 'globs' },
  model_decision: { effect: 'The model sees `description` and reads the rule when it fits.', needs: 'description' },
  manual: { effect: 'The rule is added only when you @-mention it, which the CLI cannot do.' },
} as const satisfies Record<string, { effect: string; needs?: string }>;
export type Trigger = keyof typeof TRIGGERS;
export const TRIGGER_NAMES = Object.keys(TRIGGERS) as Trigger[];

export const isTrigger = (value: unknown): value is Trigger => TRIGGER_NAMES.includes(value as Trigger);

export const GLOB_KEYS: readonly string[] = ['globs', 'glob'];

export const TURBO_MARKS = {
  '// turbo': 'Lets the command of the next step run without a prompt.',
  '// turbo-all': 'Lets every command of this workflow run without a prompt.',
} as const;
