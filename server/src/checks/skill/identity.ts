// A skill's name and description: all that the model sees until it picks the skill.
import { childPath, nameOf, parentOf } from '../../base/paths';
import { redactProse, redactValue } from '../../base/redact';
import { characterCount, offsetPastCharacters } from '../../base/size';
import { narrow, spanAt } from '../../base/span';
import { formatNumber, kebabCase, quote } from '../../base/words';
import { flagField, nameByPlace, textField } from '../../model/fields';
import { buildsBefore, mayLack, SINCE } from '../../platform/builds';
import { SKILL_FILE } from '../../platform/layout';
import { KEBAB_CASE, LIMITS } from '../../platform/limits';
import { keySpanOf, valueSpanOf } from '../../syntax/node';
import { pastedCharacterAt } from '../../syntax/problem';
import { fieldFix, fileCheck } from '../check';
import { checksWith } from '../constructors';
import { reportAbsent } from '../frontmatter/fields';
import { ONLY_HERE, severityForOtherHosts } from '../other-hosts';

const skill = (fields: string): string => `---\n${fields}\n---\nSort them.\n`;
const DESCRIPTION = 'description: Sorts imports. Use before a commit.';
const VALID = skill(`name: tidy\n${DESCRIPTION}`);

const isValidName = (name: string): boolean => KEBAB_CASE.test(name) && name.length <= LIMITS.nameLength;

const skillCheck = checksWith({ on: ['skill'] });

const missingDescription = skillCheck({
  id: 'skill/missing-description',
  cause: 'lacks a description',
  severity: 'warning',
  summary: 'A skill has no description.',
  why: 'The skill loads, but the model has nothing to choose it by.',
  evidence: 'runtime',
  bad: '«---»\nname: tidy\n---\nSort them.\n',
  good: VALID,
  run(file, report) {
    if (file.fields)
      reportAbsent(
        file,
        report,
        'description',
        'the model cannot tell when to use it',
        'Add a description that says what it does and when.',
      );
  },
});

const missingName = skillCheck({
  id: 'skill/missing-name',
  cause: 'lacks a name',
  severity: 'warning',
  summary: 'A skill has no name.',
  why: `Builds before CLI ${SINCE.skillNamedByFolder} list every nameless skill as \`SKILL\`, so only one loads. For a newer target this is a note.`,
  evidence: 'runtime',
  bad: `«---»\n${DESCRIPTION}\n---\nSort them.\n`,
  good: VALID,
  run(file, report) {
    const isAtRisk = mayLack(file.context.build(), SINCE.skillNamedByFolder);
    if (file.fields && !textField(file, 'name'))
      reportAbsent(
        file,
        isAtRisk
          ? report
          : (span, message, fixes) => report(span, message, { fixes, severity: severityForOtherHosts(file) }),
        'name',
        isAtRisk
          ? `${buildsBefore(SINCE.skillNamedByFolder)} list it as "SKILL", where it hides other nameless skills`
          : 'other tools may reject it',
        'Name it after its folder.',
        kebabCase(nameByPlace(file.source)),
      );
  },
});

const nameFormat = skillCheck({
  id: 'skill/name-format',
  cause: 'has an invalid name',
  severity: 'warning',
  summary: `A skill’s name is not kebab-case, or is longer than ${LIMITS.nameLength} characters.`,
  why: 'The name is the slash command. Plugins and the open Agent Skills specification require this form.',
  evidence: 'skillSpecification',
  bad: skill(`name: «Tidy Up»\n${DESCRIPTION}`),
  good: VALID,
  run(file, report) {
    const name = file.fields && textField(file, 'name');
    if (!name || isValidName(name)) return;
    const span = valueSpanOf(file.fields, 'name');
    const better = [nameByPlace(file.source), kebabCase(name)].find(isValidName);
    const ofForm = KEBAB_CASE.test(name) ? `is longer than ${LIMITS.nameLength} characters` : 'is not kebab-case';
    const fault = pastedCharacterAt(file.text, span) ? 'holds a pasted curly quote or odd space' : ofForm;
    const form = KEBAB_CASE.test(name) ? 'a shorter one' : 'lower-case letters, digits and hyphens';
    report(
      span,
      `The name ${quote(name)} ${fault}, so it may not work as a slash command, and a plugin cannot hold it. Use ${better ? quote(better) : form}.`,
      [!!better && fieldFix(file, 'unsafe', `Rename the skill to ${redactValue(better)}`, { name: better })],
    );
  },
});

const nameMismatch = skillCheck({
  id: 'skill/name-unlike-folder',
  cause: 'is named unlike the folder',
  severity: 'info',
  summary: 'A skill’s name differs from its folder’s.',
  why: 'It loads under the name in the file. The official validator warns, and a plugin needs the two to be equal.',
  evidence: 'plugins',
  bad: skill(`name: «neat»\n${DESCRIPTION}`),
  good: VALID,
  run(file, report) {
    const name = file.fields && textField(file, 'name');
    const folder = nameByPlace(file.source);
    // A repository that is one skill can be cloned under any name.
    const hasOwnFolder = file.source.misplaced?.cause !== 'loose' && file.path !== `${file.context.folder}/SKILL.md`;
    if (!name || name === folder || !isValidName(name) || !hasOwnFolder) return;
    report(
      valueSpanOf(file.fields, 'name'),
      `This skill runs as /${redactProse(name)}, though its folder is ${quote(folder)}. Give the two the same name.`,
      [isValidName(folder) && fieldFix(file, 'choice', `Rename the skill to ${folder}`, { name: folder })],
    );
  },
});

const longDescription = skillCheck({
  id: 'skill/long-description',
  cause: 'has a long description',
  severity: 'warning',
  summary: `A description is longer than ${formatNumber(LIMITS.descriptionLength)} characters.`,
  why: 'That is the limit for plugins and in the open specification, and the whole description is in context on every turn.',
  evidence: 'plugins',
  bad: skill('name: tidy\ndescription: {{1,024 letters}}«, and more»'),
  good: VALID,
  run(file, report) {
    const description = (file.fields && textField(file, 'description')) ?? '';
    const past = offsetPastCharacters(description, LIMITS.descriptionLength);
    if (past === undefined) return;
    const span = valueSpanOf(file.fields, 'description');
    const { start } = narrow(file.text, span, description.slice(past, past + 12), past);
    report(
      { start, end: span.end },
      `This description has ${formatNumber(characterCount(description))} characters, and plugins and other tools allow ${formatNumber(LIMITS.descriptionLength)}. All of it counts against the budget on every turn. Move the details into the body.`,
    );
  },
});

const PLACEHOLDER =
  /^[[<(]?(?:TODO\b|TBD\b|FIXME\b)|^(?:[.…-]+|(?:a )?(?:short |brief )?description(?: goes)?(?: here| of (?:the|this|your) skill)?\.?|lorem ipsum.*|replace with (?:a )?description.*)$/i;

const placeholderDescription = skillCheck({
  id: 'skill/placeholder-description',
  cause: 'has a placeholder',
  severity: 'info',
  summary: 'A description is still a placeholder.',
  why: 'The model chooses skills by their descriptions, so it will not pick this one.',
  evidence: 'skills',
  bad: skill('name: tidy\ndescription: «TODO»'),
  good: VALID,
  run(file, report) {
    const description = file.fields && textField(file, 'description');
    if (description && PLACEHOLDER.test(description) && !/^todo [a-z]/i.test(description))
      report(
        valueSpanOf(file.fields, 'description'),
        'This description is a placeholder, so the model cannot tell when to use the skill. Say what it does and when.',
      );
  },
});

const unreachable = skillCheck({
  id: 'skill/unreachable',
  cause: 'cannot be started',
  severity: 'warning',
  summary: 'A skill is hidden from both the model and the slash menu.',
  why: 'No documented way to run it is left.',
  evidence: 'skills',
  bad: skill(`name: tidy\n${DESCRIPTION}\ndisable-model-invocation: true\n«disable-slash-command»: true`),
  good: skill(`name: tidy\n${DESCRIPTION}\ndisable-model-invocation: true`),
  run(file, report) {
    const keys = ['disable-slash-command', 'disable-model-invocation'];
    if (!file.fields || !keys.every((key) => flagField(file, key))) return;
    report(
      keySpanOf(file.fields, keys[0]!),
      'Neither the model nor a slash command may start this skill, so nothing can run it. Set one of the two flags to false.',
      keys.map((key) => fieldFix(file, 'choice', `Set ${key} to false`, { [key]: false })),
    );
  },
});

const fileName = fileCheck({
  id: 'skill/file-name-case',
  cause: 'has an unusual file name',
  severity: 'info',
  on: ['skill'],
  summary: `A skill’s file is \`${SKILL_FILE}\` in another letter case.`,
  why: 'Antigravity takes any, but other tools and the open specification ask for capitals.',
  evidence: 'runtime',
  bad: { '.agents/skills/tidy/skill.md': VALID.replace('---', '«---»') },
  good: VALID,
  run(file, report) {
    const { path } = file;
    if (nameOf(path) === SKILL_FILE || file.source.misplaced) return;
    const to = childPath(parentOf(path), SKILL_FILE);
    report(spanAt(0), `This file is named ${nameOf(path)}. ${ONLY_HERE} Rename it to ${SKILL_FILE}.`, {
      severity: severityForOtherHosts(file),
      fixes: [{ title: `Rename it to ${SKILL_FILE}`, safety: 'unsafe', change: () => [{ op: 'move', path, to }] }],
    });
  },
});

export const IDENTITY_CHECKS = [
  fileName,
  missingDescription,
  missingName,
  nameFormat,
  nameMismatch,
  longDescription,
  placeholderDescription,
  unreachable,
];
