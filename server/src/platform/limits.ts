import { type Build, lacks, SINCE } from './builds';

export const LIMITS = {
  /** Binding for workflows; for rules, only in the docs of older builds. */
  characters: 12_000,
  /** A rule is cut at the last line end before this, after includes. */
  ruleBytes: 24_000,
  skillBodyBytes: 24_000,
  nameLength: 64,
  descriptionLength: 1024,
  suggestedPrompts: 3,
} as const;

export interface BudgetFacts {
  readonly tokens: number;
  readonly title: string;
  readonly holds: string;
  /** What Antigravity does past the limit. */
  readonly overflow: string;
  /** What a user can do besides cutting text. */
  readonly remedy: string;
}

export const BUDGETS = {
  rules: {
    tokens: 20_000,
    title: 'Rules',
    holds: 'always-on rules',
    overflow: 'replaces the largest with a path that the agent may never open',
    remedy: 'give some a narrower trigger',
  },
  customizations: {
    tokens: 20_000,
    title: 'Skills, workflows, agents and tools',
    holds: 'listed skills, workflows, agents and MCP tools',
    overflow: 'leaves out the largest, and gives the model only their names',
    remedy: 'switch some off',
  },
} as const;
export type BudgetName = keyof typeof BUDGETS;

/** Older builds have one budget for all. */
export const budgetForRules = (build: Build): BudgetName =>
  lacks(build, SINCE.rulesBudget) ? 'customizations' : 'rules';

export const SINGLE_BUDGET = {
  ...BUDGETS.customizations,
  title: 'Rules, skills, workflows, agents and tools',
  holds: `${BUDGETS.rules.holds}, and the ${BUDGETS.customizations.holds}`,
  overflow: 'serves the rules first, and leaves out the largest of the rest',
} as const;

/** Antigravity counts no real tokens for its budgets, but bytes of UTF-8, rounded up for each item. */
export const BYTES_PER_TOKEN = 3;

export const tokensIn = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

/** For a result that must be the same on every machine, though a path's length counts. */
export const ASSUMED_PROJECT_PATH = `/${'p'.repeat(39)}`;
export const ASSUMED_HOME_PATH = `/${'h'.repeat(14)}`;

export const KEBAB_CASE = /^[a-z0-9]+(-[a-z0-9]+)*$/;
