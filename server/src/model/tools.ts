import { meantAs } from '../base/words';
import { FOREIGN_TOOLS } from '../other-hosts/tool-names';
import { BROWSER_TOOL_PREFIX, currentName, EAGER_MCP_PREFIX, TOOLS } from '../platform/tools';

/** `extra` holds the names that the user's settings add. */
export const isKnownTool = (name: string, extra: readonly string[]): boolean =>
  TOOLS.has(name) || extra.includes(name) || name.startsWith(BROWSER_TOOL_PREFIX) || name.startsWith(EAGER_MCP_PREFIX);

/** The current name of the tool that another host's name, or a typo, stands for. */
export function toolMeantBy(name: string): string | undefined {
  const own = meantAs(name, [...TOOLS.keys()]);
  const foreign = [...FOREIGN_TOOLS].find(([each]) => each.toLowerCase() === name.toLowerCase());
  return foreign?.[1].means ?? (own && currentName(own));
}
