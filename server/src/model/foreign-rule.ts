import { meantAs, squash } from '../base/words';
import { FOREIGN_RULE_KEYS, TRIGGER_SYNONYMS } from '../other-hosts/rules';
import { GLOB_KEYS, type Trigger, TRIGGER_NAMES } from '../platform/rules';
import { isSentence, validGlobs } from '../syntax/globs';
import { type Entry, entryOf, field, isSet, type Node, stringsOf } from '../syntax/node';
import { BOOLEAN_WORDS } from './fields';

/** What a rule written for another tool says about when it applies. */
export interface ForeignRule {
  /** The other tool's keys. */
  readonly entries: readonly Entry[];
  readonly trigger: Trigger;
  /** Those of them that say "always", and those that hold patterns. */
  readonly flags: readonly Entry[];
  readonly patterns: readonly Entry[];
  /** In the form that Antigravity reads. */
  readonly globs: string;
  /** False where a value is not what its key takes, so that `trigger` is a guess. */
  readonly isPlain: boolean;
}

const EVERY_FILE = /^(\*\*\/)*\*{1,2}$/;

export const triggerMeantBy = (written: string): Trigger | undefined =>
  TRIGGER_SYNONYMS.get(squash(written)) ?? meantAs(written, TRIGGER_NAMES);

/** When a rule that does not load was meant to apply. One that says nothing of it is taken to be meant for always. */
export function meantUseOf(fields: Node | undefined): { trigger: Trigger; globs: string[] } {
  const { entries, trigger: foreign, globs } = foreignRuleIn(fields);
  const implied = entries.length > 0 || globs ? foreign : 'always_on';
  const trigger = triggerMeantBy(stringsOf(field(fields, 'trigger')).join()) ?? implied;
  return { trigger, globs: globs.split(',') };
}

/** What other tools' keys say about when a rule applies, if anything. */
export function triggerImpliedBy(fields: Node | undefined, globs: string): Trigger | undefined {
  const saysAlways = ({ key, node }: Entry): boolean =>
    FOREIGN_RULE_KEYS.get(key)?.means === 'always' && BOOLEAN_WORDS.true.test(String(node.value));
  if (fields?.entries.some(saysAlways) || EVERY_FILE.test(globs)) return 'always_on';
  if (globs) return 'glob';
  return isSet(field(fields, 'description')) ? 'model_decision' : undefined;
}

export function foreignRuleIn(fields: Node | undefined): ForeignRule {
  const entries = fields?.entries.filter(({ key }) => FOREIGN_RULE_KEYS.has(key)) ?? [];
  const meaning = (means: 'always' | 'globs'): Entry[] =>
    entries.filter(({ key }) => FOREIGN_RULE_KEYS.get(key)?.means === means);
  const globs = validGlobs(
    [...GLOB_KEYS.map((key) => entryOf(fields, key)), ...meaning('globs')].flatMap((entry) => stringsOf(entry?.node)),
  );
  const trigger = triggerImpliedBy(fields, globs) ?? 'manual';
  const isFlag = ({ node }: Entry): boolean =>
    !isSet(node) || Object.values(BOOLEAN_WORDS).some((words) => words.test(String(node.value)));
  const isPatterns = ({ node }: Entry): boolean =>
    !isSet(node) || stringsOf(node).filter((each) => !isSentence(each)).length === (node.items.length || 1);
  return {
    entries,
    flags: meaning('always'),
    patterns: meaning('globs').filter(({ node }) => isSet(node)),
    trigger,
    globs,
    isPlain: meaning('always').every(isFlag) && meaning('globs').every(isPatterns),
  };
}
