import { lacks, SINCE } from '../platform/builds';
import { AGENT_PLUGINS } from '../platform/layout';
import { field, type Node, stringOf } from '../syntax/node';
import type { Context } from './context';

/** The version of the open Agent Plugins format that a manifest names. */
export function agentPluginsVersionOf(manifest: Node | undefined): string | undefined {
  const schema = stringOf(field(manifest, '$schema'));
  return schema?.startsWith(AGENT_PLUGINS.schemas)
    ? schema.slice(AGENT_PLUGINS.schemas.length).split('/')[0]
    : undefined;
}

export const followsAgentPlugins = ({ build }: Context, manifest: Node | undefined): boolean =>
  !!agentPluginsVersionOf(manifest) && !lacks(build(), SINCE.agentPlugins);
