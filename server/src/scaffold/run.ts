// From answers to an approved change, for both front ends.
import { UserError } from '../base/errors';
import { joinWords, quote } from '../base/words';
import { approve, type Approved } from '../gate/gate';
import type { Question, Scaffold, ScaffoldAnswers, Scaffolded, ScaffoldTarget } from './scaffold';

export type ApprovedScaffold = Scaffolded & { readonly approved: Approved };

/** What to write, and what to tell the user. It throws a `UserError` for a bad answer, or if the gate refuses. */
export function runScaffold(scaffold: Scaffold, target: ScaffoldTarget, given: ScaffoldAnswers): ApprovedScaffold {
  const { project } = target;
  const planned = scaffold.plan(target, completeAnswers(scaffold, target, given));
  const approved = approve(project, project.bounds(target), planned.change, planned.purpose);
  const warnings = approved.warnings.map(
    ({ path, message }) => `${project.context.show(path)} needs a look: ${message}`,
  );
  return { ...planned, approved, notes: [...planned.notes, ...warnings] };
}

/** `given` with its defaults, ready for `plan`. It throws a `UserError` for the first answer that will not do. */
function completeAnswers(scaffold: Scaffold, target: ScaffoldTarget, given: ScaffoldAnswers): ScaffoldAnswers {
  if (scaffold.onlyIn === (target.global ? 'workspace' : 'global'))
    throw new UserError(
      `Antigravity reads this kind only from ${target.global ? 'a workspace' : 'the global root. Add --global'}.`,
    );
  const answers: Record<string, ScaffoldAnswers[string]> = {};
  for (const question of scaffold.questions) {
    const { key, prompt, when, implied, byDefault } = question;
    const typed = typeof given[key] === 'string' ? given[key].trim() || undefined : given[key];
    // An answer that was given counts even where nobody would have been asked for it.
    if (typed === undefined && when?.(answers) === false) continue;
    const answer = typed ?? implied?.(given) ?? byDefault;
    if (answer === undefined) throw new UserError(`${key === 'name' ? 'A name' : `--${key}`} is needed: ${prompt}`);
    const values = [...new Set([answer].flat())];
    const objection = values.map((value) => objectionTo(question, value, target, answers)).find(Boolean);
    if (objection) throw new UserError(objection);
    answers[key] = question.many ? values : values.join();
  }
  return answers;
}

function objectionTo(
  question: Question,
  value: string,
  target: ScaffoldTarget,
  answers: ScaffoldAnswers,
): string | undefined {
  const choices = question.choices?.map((choice) => choice.value);
  if (choices && !choices.includes(value))
    return `${quote(value)} is not a choice for ${question.key}. Use ${joinWords(choices, 'or')}.`;
  return question.objection?.(value, target, answers);
}
