// When a rule applies.
import { replace, type TextEdit } from '../../base/change';
import { nameOf } from '../../base/paths';
import { spanAt } from '../../base/span';
import { joinWords, quote } from '../../base/words';
import { globsEntryOf, textField, triggerOf } from '../../model/fields';
import type { MarkdownFile } from '../../model/file';
import { foreignRuleIn, triggerMeantBy } from '../../model/foreign-rule';
import { FOREIGN_RULE_KEYS, WHEN_KEYS } from '../../other-hosts/rules';
import { isTrigger, TRIGGER_NAMES } from '../../platform/rules';
import { parseFrontmatter } from '../../syntax/frontmatter';
import { removeField, replaceField, setFields } from '../../syntax/frontmatter-edit';
import { entryOf, field, isSet, markOf, stringOf, stringsOf } from '../../syntax/node';
import { pastedCharacterAt } from '../../syntax/problem';
import { editFix, fieldFix, fileCheck, type Fix } from '../check';
import { checksWith } from '../constructors';
import { lacksFrontmatter } from '../frontmatter/block';
import { misspellingOf, reportAbsent } from '../frontmatter/fields';

type Rule = MarkdownFile<'rule'>;

const rule = (fields: string): string => `---\n${fields}\n---\nIndent with tabs.\n`;
const ALL_TRIGGERS = joinWords(TRIGGER_NAMES, 'or');

const triggerChoices = (file: Rule): Fix[] =>
  TRIGGER_NAMES.map((trigger) => ({
    ...fieldFix(file, 'choice', `Set "trigger: ${trigger}"`, { trigger }),
    needsMore:
      trigger === 'glob' ? !globsEntryOf(file) : trigger === 'model_decision' && !textField(file, 'description'),
  }));

const hasTrigger = (file: Rule): boolean => isSet(field(file.fields, 'trigger'));

const whenFix = (file: Rule, title: string, edits: () => TextEdit[]): Fix => ({
  ...editFix(file, 'safe', title, edits),
  fields: WHEN_KEYS,
});

/** For a file that the other tool goes on reading. */
function keepingFix(file: Rule, key: string, values: Record<string, string>): Fix {
  const added = Object.keys(values).map((each) => `"${each}"`);
  return whenFix(file, `Add ${joinWords(added)}, and keep "${key}"`, () => setFields(file.text, file.front, values));
}

/** Puts `globs` in place of the other tool's key for them. */
function globEdits(file: Rule): TextEdit[] {
  const { patterns, globs } = foreignRuleIn(file.fields);
  const [first, ...rest] = patterns;
  if (!first) return [];
  const own = entryOf(file.fields, 'globs');
  return [
    replaceField(file.text, own ?? first, 'globs', globs),
    ...(own ? [first, ...rest] : rest).map((entry) => removeField(file.text, entry)),
  ];
}

const ruleCheck = checksWith({ on: ['rule'], evidence: 'runtime' });

const foreignKeys = ruleCheck({
  id: 'rule/foreign-keys',
  cause: 'uses another tool’s keys',
  severity: 'error',
  drops: 'file',
  summary:
    'A rule says when it applies in another tool’s keys, such as Cursor’s `alwaysApply` or Copilot’s `applyTo`, and has no `trigger`.',
  why: 'Antigravity drops a rule without a trigger.',
  bad: rule('«alwaysApply»: true'),
  good: rule('trigger: always_on'),
  run(file, report) {
    if (hasTrigger(file) || !file.fields) return;
    const { entries, flags, patterns, trigger, globs, isPlain } = foreignRuleIn(file.fields);
    const [first] = entries;
    if (!first) return;
    const { tool } = FOREIGN_RULE_KEYS.get(first.key) ?? {};
    const [flag] = flags;
    const needsGlobs = trigger === 'glob' && patterns.length > 0;
    const edits = (): TextEdit[] => [
      ...(flag && !entryOf(file.fields, 'trigger')
        ? [replaceField(file.text, flag, 'trigger', trigger)]
        : setFields(file.text, file.front, { trigger })),
      ...(trigger === 'glob' ? globEdits(file) : []),
    ];
    const fixes = [
      whenFix(file, `Turn it into "trigger: ${trigger}"`, edits),
      keepingFix(file, first.key, { trigger, ...(needsGlobs && { globs }) }),
    ];
    report(
      first.keySpan,
      `"${first.key}" is ${tool ? `${tool}’s key` : 'no key of Antigravity’s'}, and without "trigger" Antigravity drops this rule. Write "trigger: ${trigger}"${trigger === 'glob' ? ', with the patterns under "globs"' : ''}.`,
      { cause: tool && `uses ${tool}’s keys`, fixes: isPlain ? fixes : triggerChoices(file) },
    );
  },
});

const missingTrigger = ruleCheck({
  id: 'rule/missing-trigger',
  cause: 'lacks a trigger',
  severity: 'error',
  drops: 'file',
  summary: 'A rule has no frontmatter, or no `trigger` in it.',
  why: 'Antigravity drops the rule without a word.',
  bad: '«Indent with tabs.»\n',
  good: rule('trigger: always_on'),
  run(file, report) {
    if (lacksFrontmatter(file))
      return report(
        spanAt(0),
        `This rule has no frontmatter, so Antigravity drops it. Start it with a "trigger" (${ALL_TRIGGERS}) between two "---" lines.`,
        triggerChoices(file),
      );
    if (file.front.cutAt && file.front.taken && !triggerOf(file))
      return report(
        spanAt(file.front.block.start),
        'Antigravity finds no trigger before the frontmatter ends, so it drops this rule. Put "trigger" first.',
      );
    if (!file.fields || hasTrigger(file) || foreignRuleIn(file.fields).entries.length > 0) return;
    const typo =
      misspellingOf(file, 'trigger') ??
      file.fields.entries.find(({ node }) => isTrigger(node.value) && !entryOf(file.fields, 'trigger'));
    if (typo && triggerMeantBy(stringOf(typo.node) ?? ''))
      return report(
        typo.keySpan,
        `Antigravity does not know the key ${quote(typo.key)}, so it drops this rule. Write "trigger".`,
        [editFix(file, 'safe', 'Rename it to trigger', () => replace(typo.keySpan, 'trigger'))],
      );
    const globs = globsEntryOf(file);
    report(
      entryOf(file.fields, 'trigger')?.keySpan ?? spanAt(file.front.block.start),
      `This rule has no "trigger", so Antigravity drops it. Add ${globs ? '"trigger: glob"' : `one: ${ALL_TRIGGERS}`}.`,
      triggerChoices(file).map((fix) => (globs && fix.title.includes('glob') ? { ...fix, safety: 'safe' } : fix)),
    );
  },
});

const unknownTrigger = ruleCheck({
  id: 'rule/unknown-trigger',
  cause: 'has an unknown trigger',
  severity: 'error',
  drops: 'file',
  summary: `A trigger is none of ${ALL_TRIGGERS}.`,
  why: 'Antigravity drops the rule without a word.',
  bad: rule('trigger: «always»'),
  good: rule('trigger: always_on'),
  run(file, report) {
    if (!hasTrigger(file) || triggerOf(file)) return;
    const entry = entryOf(file.fields, 'trigger')!;
    const written = stringOf(entry.node);
    const meant = triggerMeantBy(stringsOf(entry.node).join());
    const pasted = pastedCharacterAt(file.text, entry.node.span);
    const fault = pasted
      ? `In this trigger ${pasted.reason}`
      : `${written === undefined ? 'This' : quote(written)} is not a trigger`;
    report(
      markOf(entry),
      `${fault}, so Antigravity drops this rule. Use ${meant ?? ALL_TRIGGERS}.`,
      meant ? [fieldFix(file, 'safe', `Use ${meant}`, { trigger: meant })] : triggerChoices(file),
    );
  },
});

const missingGlobs = ruleCheck({
  id: 'rule/missing-globs',
  cause: 'lacks patterns',
  severity: 'warning',
  summary: 'A `glob` rule has no patterns.',
  why: 'The rule loads, but nothing ever activates it.',
  bad: rule('trigger: glob\n«paths»: "*.ts"'),
  good: rule('trigger: glob\nglobs: "*.ts"'),
  run(file, report) {
    if (triggerOf(file) !== 'glob' || !file.fields) return;
    const own = globsEntryOf(file);
    if (own)
      return /^[\s,]+$/.test(stringOf(own.node) ?? '')
        ? report(own.node.span, 'There is no pattern here, so no file ever brings this rule in. Add one.')
        : undefined;
    const {
      patterns: [foreign],
      globs,
    } = foreignRuleIn(file.fields);
    if (!foreign)
      return reportAbsent(
        file,
        report,
        'globs',
        'no file ever brings it in',
        'Add patterns, such as globs: "*.ts,*.tsx".',
      );
    report(
      foreign.keySpan,
      `Antigravity does not read "${foreign.key}", so no file ever brings this rule in. Put the patterns under "globs".`,
      [whenFix(file, 'Move the patterns to globs', () => globEdits(file)), keepingFix(file, foreign.key, { globs })],
    );
  },
});

const missingDescription = ruleCheck({
  id: 'rule/missing-description',
  cause: 'lacks a description',
  severity: 'warning',
  summary: 'A `model_decision` rule has no description.',
  why: 'The rule loads, but the model has nothing to choose it by.',
  bad: '«---»\ntrigger: model_decision\n---\nIndent with tabs.\n',
  good: rule('trigger: model_decision\ndescription: Use when formatting code.'),
  run(file, report) {
    if (triggerOf(file) === 'model_decision' && file.fields)
      reportAbsent(
        file,
        report,
        'description',
        'the model cannot tell when to read it',
        'Add a description that says when it applies.',
      );
  },
});

const unusedGlobs = ruleCheck({
  id: 'rule/unused-globs',
  cause: 'has unused patterns',
  severity: 'info',
  summary: 'A rule has patterns, but its trigger is not `glob`.',
  why: 'Antigravity ignores the patterns.',
  bad: rule('trigger: always_on\n«globs»: "*.ts"'),
  good: rule('trigger: glob\nglobs: "*.ts"'),
  run(file, report) {
    const [trigger, globs] = [triggerOf(file), globsEntryOf(file)];
    if (!trigger || trigger === 'glob' || !globs || foreignRuleIn(file.fields).trigger === 'always_on') return;
    report(
      globs.keySpan,
      `With "trigger: ${trigger}", Antigravity ignores these patterns. Use "trigger: glob" to limit the rule to them.`,
      triggerChoices(file).filter(({ title }) => title.includes('glob')),
    );
  },
});

const contextFrontmatter = fileCheck({
  id: 'rule/trigger-in-context-file',
  cause: 'has an ignored trigger',
  severity: 'warning',
  on: ['context'],
  summary: '`AGENTS.md` or `GEMINI.md` has frontmatter that tries to limit when it applies.',
  why: 'These files take no frontmatter: they are always on, and the block is plain text.',
  evidence: 'runtime',
  bad: rule('trigger: «manual»'),
  good: 'Indent with tabs.\n',
  run({ text, path }, report) {
    const trigger = text.startsWith('---') ? field(parseFrontmatter(text).fields, 'trigger') : undefined;
    if (isTrigger(trigger?.value) && trigger.value !== 'always_on')
      report(
        trigger.span,
        `${nameOf(path)} takes no frontmatter, so it is always on whatever this says. Move the text to a file in rules/.`,
      );
  },
});

export const TRIGGER_CHECKS = [
  foreignKeys,
  missingTrigger,
  unknownTrigger,
  missingGlobs,
  missingDescription,
  unusedGlobs,
  contextFrontmatter,
];
