import { FOREIGN_RULE_KEYS } from '../other-tools/rules';
import { GLOB_KEYS, type Trigger } from '../platform/rules';
import { soundGlobs } from '../syntax/globs';
import { type Entry, entryOf, field, isSet, type Node, stringsOf } from '../syntax/node';
import { BOOLEAN_WORDS } from './fields';

/** What a rule written for another tool says about when it applies. */
export interface ForeignRule {
  /** The other tool's keys. */
  readonly entries: readonly Entry[];
  readonly trigger: Trigger;
  /** In the form that Antigravity reads. */
  readonly globs: string;
  /** False where a value is not what its key takes, so that `trigger` is a guess. */
  readonly isPlain: boolean;
}

const EVERY_FILE = /^(\*\*\/)*\*{1,2}$/;

export function foreignRuleIn(fields: Node | undefined): ForeignRule {
  const entries = fields?.entries.filter(({ key }) => FOREIGN_RULE_KEYS.has(key)) ?? [];
  const meaning = (means: 'always' | 'globs'): Entry[] =>
    entries.filter(({ key }) => FOREIGN_RULE_KEYS.get(key)!.means === means);
  const globs = soundGlobs(
    [...GLOB_KEYS.map((key) => entryOf(fields, key)), ...meaning('globs')].flatMap((entry) => stringsOf(entry?.node)),
  );
  const isAlways =
    meaning('always').some(({ node }) => BOOLEAN_WORDS.true.test(String(node.value))) || EVERY_FILE.test(globs);
  const trigger = isAlways
    ? 'always_on'
    : globs
      ? 'glob'
      : isSet(field(fields, 'description'))
        ? 'model_decision'
        : 'manual';
  const isFlag = ({ node }: Entry): boolean =>
    !isSet(node) || Object.values(BOOLEAN_WORDS).some((words) => words.test(String(node.value)));
  const isPatterns = ({ node }: Entry): boolean => !isSet(node) || stringsOf(node).length === (node.items.length || 1);
  return { entries, trigger, globs, isPlain: meaning('always').every(isFlag) && meaning('globs').every(isPatterns) };
}
