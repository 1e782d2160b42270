// Which of Antigravity's tool calls another tool's hook is for.
import picomatch from 'picomatch';
import { quote } from '../../base/words';
import { HOOK_PROTOCOLS, NAME_LISTS } from '../../other-hosts/hook-protocols';
import type { HookHost } from '../../other-hosts/sources';
import { CLAUDE_MCP_PREFIX, FOREIGN_TOOLS } from '../../other-hosts/tool-names';
import { MATCH_ALL } from '../../platform/hooks';
import { EAGER_MCP_PREFIX, MCP_CALL_TOOL, SHELL_TOOL, TOOLS } from '../../platform/tools';
import { compileMatcher } from '../../syntax/matcher';
import { type AdaptedHook, CannotMigrate, type Notes } from '../model';

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** The matcher as an unanchored expression, which is how the adapter tests it. */
export function expressionOf(host: HookHost, matcher: string): string {
  if (MATCH_ALL.includes(matcher.trim()) || matcher === '.*') return '';
  if (NAME_LISTS[host]?.test(matcher)) return `^(?:${matcher.match(/[\w-]+/g)?.join('|')})$`;
  try {
    new RegExp(matcher);
    return matcher;
  } catch {
    throw new CannotMigrate(`Its matcher ${quote(matcher)} is no valid expression, so it never ran.`);
  }
}

/** The matcher for `hooks.json`. It may select more than the hook wants, as the adapter tests each call again. */
export function ownMatcherOf(host: HookHost, expression: string, notes: Notes): string {
  const matcher = compileMatcher(expression);
  if (!expression || matcher.problem) return '*';
  const { tools } = HOOK_PROTOCOLS[host];
  const selected = [...TOOLS.keys()].filter((tool) => (tools[tool] ?? [tool]).some((name) => matcher.occursIn(name)));
  const isExact = /^\^\(\?:[\w|-]+\)\$$/.test(expression);
  const mcp = !isExact || expression.includes(CLAUDE_MCP_PREFIX) ? [MCP_CALL_TOOL, `${EAGER_MCP_PREFIX}.*`] : [];
  if (selected.length + mcp.length === 0)
    throw new CannotMigrate(
      'Antigravity has none of the tools that it is for.',
      'Drop it, or write it for another tool.',
    );
  if (selected.length === 0 && !expression.includes(EAGER_MCP_PREFIX))
    notes.todo.push(
      `Its matcher ${quote(expression)} selects no built-in tool, before or now. Check that this is meant.`,
    );
  return [...new Set([...selected, ...mcp])].join('|');
}

/** Claude Code's `if`, such as `Bash(git push *)` or `Edit(*.ts)`: the tools, and a test of one argument. */
export function conditionOf(rule: string): { matcher: string; only?: AdaptedHook['only'] } {
  const [, tool = '', pattern] = /^([\w-]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? [];
  const means = FOREIGN_TOOLS.get(tool)?.means ?? '';
  const matcher = `^(?:${tool === 'Edit' ? 'Edit|Write' : tool})$`;
  if (tool && (!pattern || pattern === '*')) return { matcher };
  if (pattern && means === SHELL_TOOL) {
    const words = pattern.replace(/[: ]\*$/, '');
    const end = words === pattern ? String.raw`\s*(?:$|[;&|)\`\n])` : String.raw`(?![^\s;&|)\`])`;
    const start = String.raw`(?:^|[;&|(\`\n])\s*(?:\w+=\S*\s+)*`;
    return { matcher, only: { argument: 'command', pattern: start + words.split('*').map(escaped).join('.*') + end } };
  }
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
