import type { Change } from '../base/change';
import type { Purpose } from '../gate/purpose';
import type { Project } from '../project/project';

/** Where new files go, and what the machine offers them. */
export interface ScaffoldTarget {
  readonly project: Project;
  readonly global: boolean;
  /** The project's own root spelling, or the global root. It may not exist yet. */
  readonly root: string;
  readonly isOnPath: (program: string) => boolean;
}

/** By question key. The answer to a `many` question is a list. */
export type ScaffoldAnswers = Readonly<Record<string, string | readonly string[] | undefined>>;

export const textAnswer = (answers: ScaffoldAnswers, key: string): string => String(answers[key] ?? '');

export const listAnswer = (answers: ScaffoldAnswers, key: string): readonly string[] => [answers[key] ?? []].flat();

export interface Choice {
  readonly value: string;
  readonly description: string;
  /** The editor does not tick it at first, though it is among the defaults. */
  readonly isOptIn?: boolean;
}

/** One prompt in the editor, and the flag `--<key>` on the command line. `name` is the command's argument. */
export interface Question {
  readonly key: string;
  readonly prompt: string;
  /** Without choices, the answer is free text. */
  readonly choices?: readonly Choice[];
  readonly many?: boolean;
  /** Shown in an empty input box. */
  readonly example?: string;
  /** Without it, an answer is required. */
  readonly byDefault?: string | readonly string[];
  /** The answer that other answers make plain, for a caller that gives them all at once. It beats `byDefault`. */
  readonly implied?: (answers: ScaffoldAnswers) => string | undefined;
  /** Whether to ask it, given the earlier answers. */
  readonly when?: (answers: ScaffoldAnswers) => boolean;
  /** What is wrong with a text answer. It runs on every keystroke. */
  readonly objection?: (value: string, target: ScaffoldTarget, answers: ScaffoldAnswers) => string | undefined;
}

export interface Scaffolded {
  readonly change: Change;
  /** Needed only where it does more than add new items. */
  readonly purpose?: Purpose;
  /** The file to show the user. */
  readonly open: string | undefined;
  /** What was left out and why, and what to do next. */
  readonly notes: readonly string[];
}

export interface Scaffold {
  /** The word after `agylens new`. */
  readonly kind: string;
  /** As in "New Skill". */
  readonly title: string;
  readonly onlyIn?: 'workspace' | 'global';
  readonly questions: readonly Question[];
  /** `answers` is complete and valid. It throws a `UserError` where it cannot go on. */
  plan(target: ScaffoldTarget, answers: ScaffoldAnswers): Scaffolded;
}
