// Each host has its own way to say who may start a skill.
import { applyEdits, editStep, insert, replace, type Step, type TextEdit } from '../../../base/change';
import { childPath, parentOf } from '../../../base/paths';
import { inLineEndsOf, lineAround, spanAt } from '../../../base/span';
import { BOOLEAN_WORDS, flagField, textField } from '../../../model/fields';
import type { MarkdownFile } from '../../../model/file';
import { CODEX_POLICY, MANUAL_ONLY_KEY, SKILL_HOSTS, type SkillHost } from '../../../other-hosts/skills';
import { entryOf, field, keySpanOf, type Node } from '../../../syntax/node';
import { parseYaml } from '../../../syntax/yaml';
import { fieldFix, type Fix } from '../../check';
import { example, EXAMPLE_FIELDS, portableCheck, titlesOf } from './chosen';

const { section, key } = CODEX_POLICY;
const SETTING = `${key}: false`;

const policyPathOf = ({ path }: MarkdownFile): string => childPath(parentOf(path), CODEX_POLICY.file);

function forbidsImplicitUse(text: string): boolean {
  const { root, problem } = parseYaml(text);
  return !problem && field(field(root, section), key)?.value === false;
}

function policyEdit(text: string, policy: Node | undefined): TextEdit {
  const [value, first] = [field(policy, key), policy?.entries[0]?.keySpan.start];
  if (value) return replace(value.span, 'false');
  if (first === undefined)
    return insert(text.length, inLineEndsOf(text, (/(^|\n)$/.test(text) ? '' : '\n') + CODEX_POLICY.text));
  const indent = text.slice(lineAround(text, first).start, first);
  return insert(first, indent.trim() ? `${SETTING}, ` : inLineEndsOf(text, `${SETTING}\n${indent}`));
}

/** None where the file is broken, or has a shape in which the edit would not give the setting. */
function policyFix(file: MarkdownFile): Fix | undefined {
  const { files } = file.context;
  const path = policyPathOf(file);
  const fix = (step: Step): Fix => ({
    title: `Write it in ${CODEX_POLICY.file}`,
    safety: 'safe',
    change: () => [step],
    fields: [key],
  });
  if (!files.kind(path)) return fix({ op: 'create', path, text: CODEX_POLICY.text });
  const { text } = files.read(path);
  if (text === undefined) return undefined;
  const edits = [policyEdit(text, field(parseYaml(text).root, section))];
  return forbidsImplicitUse(applyEdits(text, edits)) ? fix(editStep({ path, text }, edits)) : undefined;
}

const setFix = (file: MarkdownFile, key: string, value: boolean): Fix =>
  fieldFix(file, entryOf(file.fields, key) ? 'unsafe' : 'safe', `Set "${key}: ${value}"`, { [key]: value });

export const manualOnly = portableCheck({
  id: 'portable/manual-only',
  cause: 'is manual in one host only',
  severity: 'warning',
  summary: 'A skill is manual-only in one host, and a chosen host would start it by itself.',
  why: 'Codex reads that switch from agents/openai.yaml, Antigravity and Claude Code read it from the frontmatter, and Gemini CLI has none.',
  evidence: 'codexSkills',
  bad: example('codex', `${EXAMPLE_FIELDS}\n«${MANUAL_ONLY_KEY}»: true`),
  good: {
    ...example('codex', `${EXAMPLE_FIELDS}\n${MANUAL_ONLY_KEY}: true`),
    [`.agents/skills/tidy/${CODEX_POLICY.file}`]: CODEX_POLICY.text,
  },
  run(file, hosts, report) {
    const by = (way: SkillHost['manualOnly']) => hosts.filter((host) => host.folders && host.manualOnly === way);
    const policy = file.context.files.read(policyPathOf(file)).text;
    const [inFrontmatter, inPolicy] = [flagField(file, MANUAL_ONLY_KEY), !!policy && forbidsImplicitUse(policy)];
    const span = entryOf(file.fields, MANUAL_ONLY_KEY)?.keySpan ?? spanAt(0);
    if (inFrontmatter && !inPolicy && by('policy-file').length > 0)
      report(
        span,
        `${titlesOf(by('policy-file'))} ignores "${MANUAL_ONLY_KEY}", so it may start this skill by itself. Set "${section}.${SETTING}" in ${CODEX_POLICY.file}.`,
        [policyFix(file)],
      );
    else if (inPolicy && !inFrontmatter && by('frontmatter').length > 0)
      report(
        span,
        `${CODEX_POLICY.file} makes this skill manual-only in Codex alone, so ${titlesOf(by('frontmatter'))} may start it unasked. Set "${MANUAL_ONLY_KEY}: true".`,
        [setFix(file, MANUAL_ONLY_KEY, true)],
      );
    else if ((inFrontmatter || inPolicy) && by(undefined).length > 0)
      report(
        span,
        `${titlesOf(by(undefined))} has no manual-only skills, so it may start this one by itself. Say in the description that it is to be used only when asked for.`,
        { severity: 'info' },
      );
  },
});

export const modelOnly = portableCheck({
  id: 'portable/model-only',
  cause: 'is hidden in one host only',
  severity: 'info',
  summary: 'A skill is hidden from the menu of one host, but not from that of a chosen host.',
  why: 'Antigravity reads "disable-slash-command: true", Claude Code reads "user-invocable: false", and the others have no such field.',
  evidence: 'claudeSkills',
  bad: example('claude-code', `${EXAMPLE_FIELDS}\n«disable-slash-command»: true`),
  good: example('claude-code', `user-invocable: false\n${EXAMPLE_FIELDS}\ndisable-slash-command: true`),
  run(file, hosts, report) {
    const hides = ({ modelOnly }: SkillHost): boolean =>
      !!modelOnly && BOOLEAN_WORDS[`${modelOnly.value}`].test(textField(file, modelOnly.key) ?? '');
    const written = Object.values(SKILL_HOSTS).find(hides)?.modelOnly?.key;
    for (const host of written ? hosts : []) {
      if (!host.modelOnly || hides(host)) continue;
      const { key, value } = host.modelOnly;
      report(
        keySpanOf(file.fields, written!),
        `${host.title} ignores "${written}", so it shows this skill in its menu. Add "${key}: ${value}".`,
        [setFix(file, key, value)],
      );
    }
  },
});
