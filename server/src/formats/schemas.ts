import { agent, rule, skill, workflow } from '../platform/schemas/frontmatter';
import { hooks } from '../platform/schemas/hooks';
import { mcp } from '../platform/schemas/mcp';
import { manifest, plugin, sidecar } from '../platform/schemas/packaging';
import { hookTests } from './hook-tests';
import { settings } from './settings';

/** Each becomes `schemas/<name>.schema.json` and a validator compiled at build time. */
export const SCHEMAS = {
  skill,
  rule,
  workflow,
  agent,
  hooks,
  'hook-tests': hookTests,
  mcp,
  plugin,
  manifest,
  sidecar,
  settings,
};
export type SchemaName = keyof typeof SCHEMAS;
