// Commands that ask a few questions and then write files. The client knows none of the questions.

export type Answers = Readonly<Record<string, string | readonly string[]>>;

export interface WizardState {
  /** The kind of a scaffold, `setup`, or with `row` an `ItemChange`. */
  readonly task: string;
  readonly row?: string;
  readonly answers: Answers;
}

export interface Prompt {
  readonly key: string;
  readonly title: string;
  readonly prompt: string;
  /** Without them, the answer is free text. */
  readonly choices?: readonly { value: string; label: string; detail: string; isDefault: boolean }[];
  readonly many?: boolean;
  readonly placeholder?: string;
  /** The text to start from. */
  readonly value?: string;
  readonly isSecret?: boolean;
}

export interface WizardResult {
  /** The URI of the file to show. */
  readonly open?: string;
}
