// Values of the right type that do not reach the server as they were meant.
import { replace } from '../../base/change';
import { stemOf } from '../../base/paths';
import { narrow, textIn } from '../../base/span';
import { quote } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { enabledServersIn, isAddress, type Server } from '../../model/mcp';
import { PLUGIN_EXPANSION, URL_KEYS } from '../../platform/mcp';
import { server as serverSchema } from '../../platform/schemas/mcp';
import { keysOf } from '../../platform/schemas/schema';
import { renameKey, setValue } from '../../syntax/json-edit';
import { descendants, entryOf, field, isSet, lastEntries, stringOf, stringsOf, valueSpanOf } from '../../syntax/node';
import { editFix } from '../check';
import { checksOfEach } from '../constructors';
import { ADDRESS, withServer } from './shape';

export const serverCheck = checksOfEach('mcp', ({ root }) => enabledServersIn(root));

const LAUNCHER = /^(?:npx|bunx|pnpm|node|bun|deno|uvx?|pipx|python[\d.]*|docker|java|dotnet|cmd|bash|sh) +\S/;
const OPTION = / --?[a-z][\w-]*(?:[ =]|$)/i;

const argumentsInCommand = serverCheck({
  id: 'mcp/arguments-in-command',
  cause: 'has arguments in the command',
  severity: 'warning',
  summary: '`command` holds a whole command line. A path with spaces is fine.',
  why: 'It is documented as the program alone, with its arguments in `args`, so the server may never start.',
  evidence: 'mcp',
  bad: withServer('"command": «"uvx docs-server"»'),
  good: withServer('"command": "uvx", "args": ["docs-server"]'),
  run({ node, name, url, command = '' }, report, file) {
    if (url || !(LAUNCHER.test(command) || OPTION.test(command))) return;
    const [program, ...args] = command.trim().split(/ +/);
    const canSplit = /^[\w-]+ [\w ./:@=+-]+$/.test(command) && !isSet(field(node, 'args'));
    const split = () => [
      ...setValue(file.text, node, ['command'], program),
      ...setValue(file.text, node, ['args'], args),
    ];
    report(
      valueSpanOf(node, 'command'),
      `"command" names one program, so with its arguments in it ${quote(name)} may never start. Move them to "args".`,
      [canSplit && editFix(file, 'unsafe', 'Move the arguments to args', split)],
    );
  },
});

const addressAsCommand = serverCheck({
  id: 'mcp/address-as-command',
  cause: 'has an address as the command',
  severity: 'error',
  summary: '`command` holds the address of a remote server.',
  why: 'Antigravity looks for a program of that name, so the server never starts.',
  evidence: 'mcp',
  bad: withServer(`"command": «${ADDRESS}»`),
  good: withServer(`"serverUrl": ${ADDRESS}`),
  run({ node, name, url, command = '' }, report, file) {
    const entry = entryOf(node, 'command');
    if (entry && !url && isAddress(command))
      report(entry.node.span, `"command" names a program, so ${quote(name)} can never start. Write "serverUrl".`, [
        editFix(file, 'unsafe', 'Rename it to serverUrl', () => renameKey(entry, 'serverUrl')),
      ]);
  },
});

const notHttp = serverCheck({
  id: 'mcp/not-http',
  cause: 'has an invalid address',
  severity: 'error',
  summary: 'A server’s address does not start with `http://` or `https://`.',
  why: 'Antigravity speaks only Streamable HTTP, so it can never connect.',
  evidence: 'mcp',
  bad: withServer('"serverUrl": «"example.com/mcp"»'),
  good: withServer(`"serverUrl": ${ADDRESS}`),
  run({ node, name, url }, report) {
    if (url && !/^\s*(?:https?:\/\/|[$%])/i.test(url))
      report(
        URL_KEYS.map((key) => field(node, key)).find((value) => value?.value === url)!.span,
        `Antigravity speaks only Streamable HTTP, so ${quote(name)} can never connect. Start the address with https:// or http://.`,
      );
  },
});

/** The start of a Windows path, and later what JSON makes of `\b`, `\f`, `\n`, `\r` or `\t`. */
const ESCAPED_PATH = /^(?:--[\w-]+=)?(?:[A-Za-z]:|\.\.?)(?:\\.*)?[\b\f\n\r\t]\w/;

const escapedPath = serverCheck({
  id: 'mcp/escape-in-path',
  cause: 'has single backslashes',
  severity: 'error',
  summary: 'A Windows path has single backslashes that are valid JSON escapes, such as `\\t` and `\\n`.',
  why: 'The file loads, and the path holds a tab or a line break in place of each of them.',
  evidence: 'mcp',
  bad: withServer('"command": "docs-server", "args": [«"C:\\team\\notes"»]'),
  good: withServer(String.raw`"command": "docs-server", "args": ["C:\\team\\notes"]`),
  run(server, report, file) {
    for (const node of descendants(server.node)) {
      if (!ESCAPED_PATH.test(stringOf(node) ?? '')) continue;
      const double = () => replace(node.span, textIn(file.text, node.span).replace(/\\\\|\\(?=[bfnrt])/g, '\\\\'));
      report(
        node.span,
        'JSON reads a single backslash here as a control character, so this path leads nowhere. Double each backslash.',
        [editFix(file, 'unsafe', 'Double the backslashes', double)],
      );
    }
  },
});

/** `$NAME` and `%NAME%` count only as a whole value or the start of a path, as passwords and addresses hold both signs. */
const VARIABLE = /\$\{([^{}]{1,99})\}|(?<=^|=|Bearer )(?:\$([A-Z][A-Z0-9_]+)|%([A-Z][A-Z_]{2,})%)(?=$|[/\\])/g;
const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'pwsh', 'powershell', 'wsl'];
/** On Windows these start through cmd, which expands `%NAME%`. */
const THROUGH_CMD = /(?:^|[/\\])(?:cmd(?:\.exe)?|npx|npm|pnpm|yarn)$|\.(?:cmd|bat)$/i;

function expands({ source }: JsonFile, server: Server, key: string, variable: RegExpExecArray): boolean {
  const { builtIn, declared } = PLUGIN_EXPANSION;
  const { command = '', node } = server;
  const name = variable.findLast(Boolean)!;
  if (variable[0].startsWith('%')) return key === 'args' && THROUGH_CMD.test(command);
  // A shell, or a launcher that is handed the variable, expands its own arguments.
  const hasShell = [command, ...stringsOf(field(node, 'args'))].some((word) => SHELLS.includes(stemOf(word)));
  if (key === 'args' && (hasShell || entryOf(field(node, 'env'), name))) return true;
  return (
    !!source.plugin &&
    (builtIn.names.includes(name)
      ? builtIn.fields.includes(key)
      : server.variables.includes(name) && declared.fields.includes(key))
  );
}

function remedyFor({ source }: JsonFile, key: string, name: string): string {
  const { names, fields } = PLUGIN_EXPANSION.builtIn;
  if (!source.plugin)
    return key === 'env'
      ? 'Remove the entry so that the server inherits the variable, or write the value in a file that git ignores.'
      : 'Write the value itself, in a file that git ignores if it is secret.';
  if (names.includes(name)) return `It expands only in ${fields.join(', ')}.`;
  return /PLUGIN_ROOT|extensionPath/.test(name) ? `Use \${${names[0]}}.` : 'Declare it under "variables".';
}

const literalVariable = serverCheck({
  id: 'mcp/literal-variable',
  cause: 'has an unexpanded variable',
  severity: 'warning',
  summary:
    'A value holds `${NAME}` where Antigravity does not expand it: anywhere outside a plugin, and in a plugin unless it is declared.',
  why: 'The server gets the text `${NAME}` in place of the value.',
  evidence: 'loaderTests',
  bad: withServer('"command": "docs-server", "env": { "REGION": "«${REGION}»" }'),
  good: withServer('"command": "docs-server", "env": { "REGION": "eu" }'),
  run(server, report, file) {
    const read = lastEntries(server.node).filter(
      ({ key }) => keysOf(serverSchema).includes(key) && key !== 'variables',
    );
    for (const { key, node: holder } of read)
      for (const node of descendants(holder)) {
        const variable = [...(stringOf(node) ?? '').matchAll(VARIABLE)].find(
          (match) => !expands(file, server, key, match),
        );
        if (!variable) continue;
        const name = variable.findLast(Boolean)!;
        // What follows ":-" is a default value, which may be a secret.
        report(
          narrow(file.text, node.span, variable[0]),
          `Antigravity does not expand ${quote(name.split(':-')[0]!)} here, so the server gets the text as written. ${remedyFor(file, key, name)}`,
        );
      }
  },
});

const PLACEHOLDER = /(?:^|[ =<])(?:YOUR|REPLACE|INSERT)[_-][\w-]*(?:KEY|TOKEN|SECRET|PASSWORD|HERE|ME)\b/i;

const placeholder = serverCheck({
  id: 'mcp/placeholder',
  cause: 'has a placeholder',
  severity: 'info',
  summary: 'A value is still a placeholder, such as `YOUR_API_KEY`.',
  why: 'The server gets that text, and will likely refuse it.',
  evidence: 'agylens',
  bad: withServer('"command": "docs-server", "args": ["--key", «"YOUR_API_KEY"»]'),
  good: withServer('"command": "docs-server"'),
  run({ node, name }, report) {
    const unfilled = descendants(node).find((value) => PLACEHOLDER.test(stringOf(value) ?? ''));
    if (unfilled)
      report(
        unfilled.span,
        `This is still a placeholder, so ${quote(name)} will likely fail. Fill it in, in a file that git ignores, or switch the server off.`,
      );
  },
});

export const VALUE_CHECKS = [argumentsInCommand, addressAsCommand, notHttp, escapedPath, literalVariable, placeholder];
