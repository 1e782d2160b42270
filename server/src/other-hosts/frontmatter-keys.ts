import { agent, rule, skill, workflow } from '../platform/schemas/frontmatter';
import { keysOf } from '../platform/schemas/schema';
import { FOREIGN_RULE_KEYS } from './rules';
import { SKILL_HOSTS } from './skills';

/** Every key that Antigravity or another tool reads in frontmatter. */
export const FRONTMATTER_KEYS: readonly string[] = [
  ...[skill, rule, workflow, agent].flatMap(keysOf),
  ...Object.values(SKILL_HOSTS).flatMap(({ keys }) => keys),
  ...FOREIGN_RULE_KEYS.keys(),
];
