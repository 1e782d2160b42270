import type { Answers, Prompt } from './wizard';

export interface Option<Value> {
  /** Its name in the answers. */
  readonly id: string;
  readonly label: string;
  readonly detail: string;
  readonly value: Value;
  /** In a choice of many. */
  readonly startsUnticked?: boolean;
}

/** Stops a function at the first question that has no answer yet. */
class Unanswered extends Error {
  constructor(readonly prompt: Prompt) {
    super(`${prompt.prompt}: this needs an answer.`);
  }
}

/** Lets a command read its answers in one straight function, which also gives the next prompt. */
export class Questions {
  constructor(
    private readonly title: string,
    private readonly answers: Answers,
  ) {}

  /** A choice of one is not asked. Nor does an answer count that is no longer on offer. */
  choose<Value>(key: string, prompt: string, options: readonly Option<Value>[]): Value {
    const given = this.answers[key];
    const chosen = given === undefined && options.length === 1 ? options[0] : options.find(({ id }) => id === given);
    return chosen ? chosen.value : this.ask({ key, prompt, choices: choicesOf(options, false) });
  }

  tick<Value>(key: string, prompt: string, options: readonly Option<Value>[]): Value[] {
    const given = this.answers[key];
    if (options.length > 1 && !given) this.ask({ key, prompt, many: true, choices: choicesOf(options, true) });
    return options.filter(({ id }) => (given ? [given].flat().includes(id) : true)).map(({ value }) => value);
  }

  type(key: string, prompt: string, more: Pick<Prompt, 'value' | 'isSecret'> = {}): string {
    const given = this.answers[key];
    return typeof given === 'string' ? given : this.ask({ key, prompt, ...more });
  }

  private ask(prompt: Omit<Prompt, 'title'>): never {
    throw new Unanswered({ ...prompt, title: this.title });
  }
}

const choicesOf = (options: readonly Option<unknown>[], isDefault: boolean): Prompt['choices'] =>
  options.map(({ id, label, detail, startsUnticked }) => ({
    value: id,
    label,
    detail,
    isDefault: isDefault && !startsUnticked,
  }));

/** `null` once `read` gets through. */
export function nextPrompt(read: () => unknown): Prompt | null {
  try {
    read();
    return null;
  } catch (error) {
    if (error instanceof Unanswered) return error.prompt;
    throw error;
  }
}
