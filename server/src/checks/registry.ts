import { AGENT_CHECKS } from './agent/definition';
import { BUILD_CHECKS } from './build';
import type { Check } from './check';
import { IDLE_TEXT_CHECKS } from './content/idle';
import { INCLUDE_CHECKS } from './content/includes';
import { LINK_CHECKS } from './content/links';
import { SHARING_CHECKS } from './content/sharing';
import { SIZE_CHECKS } from './content/size';
import { CONFIG_CHECKS } from './file/config';
import { ownChecks } from './file/own';
import { READING_CHECKS } from './file/reading';
import { BLOCK_CHECKS } from './frontmatter/block';
import { FIELD_CHECKS } from './frontmatter/fields';
import { YAML_CHECKS } from './frontmatter/yaml';
import { COMMAND_CHECKS } from './hooks/commands';
import { EVENT_CHECKS } from './hooks/events';
import { MATCHER_CHECKS } from './hooks/matchers';
import { REPLY_CHECKS } from './hooks/replies';
import { SHAPE_CHECKS } from './hooks/shape';
import { HOOK_TEST_CHECKS } from './hooks/tests';
import { SERVER_PATH_CHECKS } from './mcp/paths';
import { SERVER_CHECKS } from './mcp/servers';
import { MCP_SHAPE_CHECKS } from './mcp/shape';
import { MANIFEST_CHECKS } from './packaging/manifest';
import { PLUGIN_CHECKS } from './packaging/plugin';
import { SIDECAR_CHECKS } from './packaging/sidecar';
import { PLACE_CHECKS } from './place/misplaced';
import { BUDGET_CHECKS } from './project/budgets';
import { MIGRATION_CHECKS } from './project/migration';
import { FOLDER_CHECKS } from './project/places';
import { TOGETHER_CHECKS } from './project/together';
import { TWICE_CHECKS } from './project/twice';
import { GLOB_CHECKS } from './rule/globs';
import { TRIGGER_CHECKS } from './rule/trigger';
import { IDENTITY_CHECKS } from './skill/identity';
import { PORTABILITY_CHECKS } from './skill/portable';
import { WORKFLOW_CHECKS } from './workflow/steps';

/** Of several findings that drop an item, the first in this order is its reason; fixes are tried in this order too. */
const ABOUT_ANTIGRAVITY: readonly Check[] = [
  READING_CHECKS,
  PLACE_CHECKS,
  BLOCK_CHECKS,
  YAML_CHECKS,
  FIELD_CHECKS,
  IDENTITY_CHECKS,
  PORTABILITY_CHECKS,
  TRIGGER_CHECKS,
  GLOB_CHECKS,
  WORKFLOW_CHECKS,
  AGENT_CHECKS,
  SIZE_CHECKS,
  LINK_CHECKS,
  INCLUDE_CHECKS,
  IDLE_TEXT_CHECKS,
  SHAPE_CHECKS,
  EVENT_CHECKS,
  MATCHER_CHECKS,
  COMMAND_CHECKS,
  REPLY_CHECKS,
  HOOK_TEST_CHECKS,
  MCP_SHAPE_CHECKS,
  SERVER_CHECKS,
  SERVER_PATH_CHECKS,
  PLUGIN_CHECKS,
  MANIFEST_CHECKS,
  SIDECAR_CHECKS,
  BUILD_CHECKS,
  CONFIG_CHECKS,
  SHARING_CHECKS,
  FOLDER_CHECKS,
  MIGRATION_CHECKS,
  TOGETHER_CHECKS,
  TWICE_CHECKS,
  BUDGET_CHECKS,
].flat();

export const CHECKS: readonly Check[] = [...ABOUT_ANTIGRAVITY, ...ownChecks(ABOUT_ANTIGRAVITY)];
