import { agentScaffold } from './agent';
import { hookScaffold } from './hook';
import { manifestScaffold } from './manifest';
import { mcpScaffold } from './mcp';
import { pluginScaffold } from './plugin';
import { ruleScaffold } from './rule';
import type { Scaffold } from './scaffold';
import { sidecarScaffold } from './sidecar';
import { skillScaffold } from './skill';
import { workflowScaffold } from './workflow';

export const SCAFFOLDS: readonly Scaffold[] = [
  skillScaffold,
  ruleScaffold,
  workflowScaffold,
  hookScaffold,
  mcpScaffold,
  agentScaffold,
  pluginScaffold,
  manifestScaffold,
  sidecarScaffold,
];
