// Which of Antigravity's tool calls another tool's hook is for.
import picomatch from 'picomatch';
import { quote } from '../../base/words';
import { HOOK_PROTOCOLS, mcpPrefixOf, NAME_LISTS } from '../../other-hosts/hook-protocols';
import type { HookHost } from '../../other-hosts/sources';
import { FOREIGN_TOOLS } from '../../other-hosts/tool-names';
import { MATCH_ALL } from '../../platform/hooks';
import { EAGER_MCP_PREFIX, MCP_CALL_TOOL, SHELL_TOOL, TOOLS } from '../../platform/tools';
import { compileMatcher } from '../../syntax/matcher';
import { type AdaptedHook, CannotMigrate, type Notes } from '../model';

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** The matcher as an unanchored expression, which is how the adapter tests it. */
export function expressionOf(host: HookHost, written: string): string {
  const matcher = host === 'gemini' ? written.trim() : written;
  if (MATCH_ALL.includes(matcher.trim()) || matcher === '.*') return '';
  if (NAME_LISTS[host]?.test(matcher)) return `^(?:${matcher.match(/[\w-]+/g)?.join('|')})$`;
  try {
    new RegExp(matcher);
    return matcher;
  } catch {
    throw new CannotMigrate(`Its matcher ${quote(matcher)} is no valid expression, so it never ran.`);
  }
}

/** The expression for an event that is about one of Antigravity's tools. */
export const expressionFor = (host: HookHost, tool: string): string =>
  tool === MCP_CALL_TOOL ? `^${mcpPrefixOf(host)}` : `^(?:${HOOK_PROTOCOLS[host].tools[tool]!.join('|')})$`;

/** The matcher for `hooks.json`. It may select more than the hook wants, as the adapter tests each call again. */
export function ownMatcherOf(host: HookHost, expression: string, notes: Notes): string {
  const matcher = compileMatcher(expression);
  if (!expression || matcher.problem) return '*';
  const { tools } = HOOK_PROTOCOLS[host];
  const selected = [...TOOLS.keys()].filter((tool) => (tools[tool] ?? [tool]).some((name) => matcher.occursIn(name)));
  const isExact = /^\^\(\?:[\w|-]+\)\$$/.test(expression);
  const mcp = !isExact || expression.includes(mcpPrefixOf(host)) ? [MCP_CALL_TOOL, `${EAGER_MCP_PREFIX}.*`] : [];
  if (selected.length + mcp.length === 0)
    throw new CannotMigrate(
      'Antigravity has none of the tools that it is for.',
      'Drop it, or write it for another tool.',
    );
  if (selected.length === 0 && ![EAGER_MCP_PREFIX, mcpPrefixOf(host)].some((prefix) => expression.includes(prefix)))
    notes.todo.push(
      `Its matcher ${quote(expression)} selects no built-in tool, before or now. Check that this is meant.`,
    );
  return [...new Set([...selected, ...mcp])].join('|');
}

const GAP = String.raw`(?:[ \t]|\\\n)+`;
const KEYWORD = 'if|then|elif|else|while|until|do|!';
const WRAPPER = String.raw`(?:time|timeout|nice|nohup|stdbuf|env|command|exec|xargs)(?:${GAP}[-\d]\S*)*`;
const ASSIGNMENT = String.raw`[A-Za-z_]\w*=(?:"[^"]*"|'[^']*'|[^\s"'])*`;
/** Where a command can start in a line of shell, with all that may stand before its name. */
const COMMAND_START = String.raw`(?:^|[;&|(){\`\n])[ \t]*(?:(?:${KEYWORD}|${WRAPPER}|${ASSIGNMENT})${GAP})*`;

/** Finds a command such as `git push *` anywhere in a line. One whose name is a variable may be any. */
function commandPattern(pattern: string): string {
  const words = pattern.replace(/[: ]\*$/, '');
  const end = words === pattern ? String.raw`[ \t]*(?:$|[;&|)<>#\`\n]|\d>)` : String.raw`(?![^\s;&|)<>\`])`;
  const word = (text: string): string => `["']?${text.split('*').map(escaped).join('.*')}["']?`;
  return String.raw`${COMMAND_START}(?:${words.trim().split(/\s+/).map(word).join(GAP)}${end}|"?\$[\w{])`;
}

/** A rule such as `Bash(git push *)`. The tool is empty if it is none. */
export function partsOfRule(rule: string): { tool: string; pattern?: string } {
  const [, tool = '', pattern] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? [];
  return { tool, pattern: pattern === '*' ? undefined : pattern };
}

/** Claude Code's `if`, such as `Bash(git push *)` or `Edit(*.ts)`: the tools, and a test of one argument. */
export function conditionOf(rule: string): { matcher: string; only?: AdaptedHook['only'] } {
  const { tool, pattern } = partsOfRule(rule);
  const means = FOREIGN_TOOLS.get(tool)?.means ?? '';
  const matcher = `^(?:${tool === 'Edit' ? 'Edit|Write' : tool.replaceAll('*', '.*')})$`;
  if (tool && !pattern) return { matcher };
  if (pattern && means === SHELL_TOOL)
    return { matcher, only: { argument: 'command', pattern: commandPattern(pattern) } };
  if (pattern && TOOLS.get(means)?.pathArgument) {
    const glob = `**/${pattern.replace(/^[.~]?\/+/, '')}`;
    return {
      matcher,
      only: { argument: 'file_path', pattern: picomatch.makeRe(glob, { dot: true, windows: true }).source },
    };
  }
  throw new CannotMigrate(
    `Its condition ${quote(rule)} has no counterpart.`,
    'Move the test into the script, and migrate again.',
  );
}
