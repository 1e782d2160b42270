import { type Command, Option } from 'commander';
import type { Question, ScaffoldAnswers } from '../../scaffold/scaffold';

export function describe({ prompt, choices, byDefault, example }: Question): string {
  const suchAs = example ? `, such as "${example}"` : '';
  const values = choices ? `: ${choices.map(({ value }) => value).join(', ')}` : suchAs;
  return `${prompt.charAt(0).toLowerCase()}${prompt.slice(1)}${values}${byDefault?.length ? ` (default: ${String(byDefault)})` : ''}`;
}

/** Adds a flag for each question, and gives the function that reads the answers back. */
export function addFlags(command: Command, questions: readonly Question[]): () => ScaffoldAnswers {
  const options = questions.map((question) => {
    const option = new Option(`--${question.key} <${question.many ? 'list...' : 'value'}>`, describe(question));
    command.addOption(option);
    return { question, option };
  });
  return () =>
    Object.fromEntries(
      options.map(({ question, option }) => {
        const given = command.getOptionValue(option.attributeName()) as ScaffoldAnswers[string];
        const items = (list: readonly string[]) => list.flatMap((item) => item.split(',')).map((item) => item.trim());
        return [question.key, typeof given === 'object' ? items(given).filter(Boolean) : given];
      }),
    );
}
