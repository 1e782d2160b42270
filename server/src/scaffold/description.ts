import { oneLine } from '../base/words';
import { FOLDERS } from '../platform/kinds';
import { SKILL_FILE } from '../platform/layout';
import { formatFrontmatter } from '../syntax/frontmatter-edit';
import { type Question, type ScaffoldAnswers, textAnswer } from './scaffold';
import { faultIn } from './trial';

/** The name as words. */
export const nameInWords = (answers: ScaffoldAnswers): string => textAnswer(answers, 'name').replaceAll('-', ' ');

/** Without an answer, one that at least works. */
export const descriptionOf = (answers: ScaffoldAnswers): string =>
  oneLine(textAnswer(answers, 'description')) || `Use when the user asks for help with: ${nameInWords(answers)}.`;

export const descriptionNotes = (answers: ScaffoldAnswers): string[] =>
  answers.description ? [] : ['Sharpen the description: say what it does and when to use it.'];

export const descriptionQuestion = (prompt: string, example: string): Question => ({
  key: 'description',
  prompt,
  example,
  byDefault: '',
  objection(typed) {
    const description = oneLine(typed);
    // YAML allows none of these in a file.
    if (/[\p{Cc}\p{Cs}\uFFFD-\uFFFF]/u.test(description)) return 'The description holds a character that is not text.';
    const text = `${formatFrontmatter({ name: 'new', description })}Steps.\n`;
    return description ? faultIn(`${FOLDERS.skill}/new/${SKILL_FILE}`, text) : undefined;
  },
});
