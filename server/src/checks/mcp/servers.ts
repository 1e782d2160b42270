// Servers that load, and then cannot connect or do not behave as written.
import { textIn } from '../../base/span';
import { meantAs, quote } from '../../base/words';
import type { JsonFile } from '../../model/file';
import type { Server } from '../../model/mcp';
import { RENAMED_SERVER_KEYS, UNSUPPORTED_SERVER_KEYS } from '../../other-hosts/mcp';
import { UNSUPPORTED_URL_KEY, URL_KEYS } from '../../platform/mcp';
import { server as serverSchema } from '../../platform/schemas/mcp';
import { keysOf } from '../../platform/schemas/schema';
import { renameKey, replaceValue } from '../../syntax/json-edit';
import { type Entry, entryOf, field, isSet, keySpanOf, lastEntries } from '../../syntax/node';
import { editFix, type Fix } from '../check';
import { ADDRESS, VALID, withServer } from './shape';
import { serverCheck, VALUE_CHECKS } from './values';

const KNOWN_KEYS = keysOf(serverSchema);
const TRANSPORT_KEYS = ['command', ...URL_KEYS];

/** The known key that an unknown one stands for. */
function keyMeantBy({ key }: Entry): string | undefined {
  if (KNOWN_KEYS.includes(key) || key.toLowerCase() === 'enabled') return undefined;
  return key === UNSUPPORTED_URL_KEY ? URL_KEYS[0] : (RENAMED_SERVER_KEYS.get(key) ?? meantAs(key, KNOWN_KEYS));
}

/** In any letter case, as it is not known whether that counts. */
const hasTransport = ({ node }: Server): boolean =>
  node.entries.some(
    (entry) => TRANSPORT_KEYS.some((key) => key.toLowerCase() === entry.key.toLowerCase()) && isSet(entry.node),
  );

const noTransport = serverCheck({
  id: 'mcp/no-transport',
  cause: 'has no command or address',
  severity: 'error',
  summary: `A server has neither \`command\` nor \`serverUrl\`. Gemini CLI’s \`${UNSUPPORTED_URL_KEY}\` does not count.`,
  why: 'It loads without complaint and can never connect.',
  evidence: 'mcp',
  bad: withServer(`«"${UNSUPPORTED_URL_KEY}"»: ${ADDRESS}`),
  good: withServer(`"serverUrl": ${ADDRESS}`),
  run(server, report, file) {
    if (hasTransport(server)) return;
    const { name, entry, node } = server;
    const typo = node.entries.find((each) => TRANSPORT_KEYS.includes(keyMeantBy(each) ?? ''));
    const meant = typo && keyMeantBy(typo)!;
    if (typo && meant)
      report(
        typo.keySpan,
        `Antigravity does not read ${quote(typo.key)}, so ${quote(name)} can never connect. Write "${meant}".`,
        [!entryOf(node, meant) && editFix(file, 'unsafe', `Rename it to ${meant}`, () => renameKey(typo, meant))],
      );
    else
      report(
        entry.keySpan,
        `${quote(name)} has neither "command" nor "serverUrl", so it can never connect. Add one of them.`,
      );
  },
});

const sse = serverCheck({
  id: 'mcp/sse',
  cause: 'uses SSE',
  severity: 'warning',
  summary: 'A remote server is declared as SSE, or its address ends in `/sse`.',
  why: 'Antigravity speaks only Streamable HTTP. Some servers answer both at one address, so this is not certain to fail.',
  evidence: 'mcp',
  bad: withServer('"serverUrl": «"https://example.com/sse"»'),
  good: withServer(`"serverUrl": ${ADDRESS}`),
  run({ node, url, name }, report) {
    const declared = ['type', 'transport'].map((key) => field(node, key)).find((value) => value?.value === 'sse');
    const sign =
      declared ?? (/\/sse\/?(\?|$)/.test(url ?? '') ? URL_KEYS.map((key) => field(node, key)).find(isSet) : undefined);
    if (url && sign)
      report(
        sign.span,
        `Antigravity does not support HTTP+SSE, so ${quote(name)} may never connect. Use the server’s Streamable HTTP address, which often ends in /mcp.`,
      );
  },
});

const bothTransports = serverCheck({
  id: 'mcp/unused-command',
  cause: 'has an unused command',
  severity: 'info',
  summary: 'A server has both `command` and `serverUrl`.',
  why: 'The address wins, and the command never starts.',
  evidence: 'loaderTests',
  bad: withServer(`«"command"»: "docs-server", "serverUrl": ${ADDRESS}`),
  good: VALID,
  run({ node, url, command }, report) {
    if (url && command)
      report(
        keySpanOf(node, 'command'),
        'This server also has an address, which wins, so the command never starts. Remove one of the two.',
      );
  },
});

const stillOn = serverCheck({
  id: 'mcp/enabled-false',
  cause: 'is meant to be off',
  severity: 'error',
  summary: 'A server has `"enabled": false`.',
  why: 'Antigravity ignores that key, so a server that you think is off is on.',
  evidence: 'loaderTests',
  bad: withServer('"command": "docs-server", «"enabled"»: false'),
  good: withServer('"command": "docs-server", "disabled": true'),
  run({ node, name }, report, file) {
    const enabled = entryOf(node, 'enabled');
    if (!enabled || !/^"?(?:false|no|off|0)"?$/i.test(textIn(file.text, enabled.node.span))) return;
    report(enabled.keySpan, `Antigravity ignores "enabled", so ${quote(name)} is still on. Write "disabled": true.`, [
      !entryOf(node, 'disabled') &&
        editFix(file, 'safe', 'Write "disabled": true', () => [
          renameKey(enabled, 'disabled'),
          replaceValue(file.text, enabled.node, true),
        ]),
    ]);
  },
});

/** No one means this many seconds. */
const SURELY_MILLISECONDS = 1000;

function renamingFix(file: JsonFile, entry: Entry, key: string): Fix {
  const written = entry.node.value;
  const time = key === 'timeoutSeconds' && /^["\d]/.test(textIn(file.text, entry.node.span)) ? Number(written) : NaN;
  const value = Number.isNaN(time) ? written : Math.ceil(time >= SURELY_MILLISECONDS ? time / 1000 : time);
  return editFix(file, 'unsafe', `Rename it to ${key}`, () => [
    renameKey(entry, key),
    ...(value === written ? [] : [replaceValue(file.text, entry.node, value)]),
  ]);
}

const ignoredKey = serverCheck({
  id: 'mcp/ignored-key',
  cause: 'has an ignored key',
  severity: 'warning',
  summary:
    'A server has another tool’s key, or a typo, for a setting that matters. Harmless extras such as `type` are fine.',
  why: 'Antigravity ignores it, so a tool that you meant to hide stays visible, or a limit does not apply.',
  evidence: 'loaderTests',
  bad: withServer('"command": "docs-server", «"excludeTools"»: ["drop"]'),
  good: withServer('"command": "docs-server", "disabledTools": ["drop"]'),
  run({ node }, report, file) {
    for (const entry of lastEntries(node).filter((each) => isSet(each.node) && each.node.value !== false)) {
      const meant = keyMeantBy(entry);
      const isOtherCase = meant?.toLowerCase() === entry.key.toLowerCase();
      const advice =
        UNSUPPORTED_SERVER_KEYS.get(entry.key) ??
        (meant && (isOtherCase || !TRANSPORT_KEYS.includes(meant)) && !entryOf(node, meant) && `Write "${meant}".`);
      if (!advice) continue;
      const fault = isOtherCase
        ? `Antigravity is not known to read ${quote(entry.key)} in this letter case, so it may have no effect`
        : `Antigravity ignores ${quote(entry.key)}, so it has no effect`;
      report(entry.keySpan, `${fault}. ${advice}`, [!!meant && renamingFix(file, entry, meant)]);
    }
  },
});

export const SERVER_CHECKS = [noTransport, sse, bothTransports, stillOn, ignoredKey, ...VALUE_CHECKS];
