// What makes Antigravity drop a server, or all of them. Every fix starts a server, so none is safe.
import type { TextEdit } from '../../base/change';
import { capitalize, quote } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { foreignWrapperIn, innerWrapperIn, looseServersIn, serversIn, transportOf } from '../../model/mcp';
import { buildsBefore, lacks, mayLack, SINCE } from '../../platform/builds';
import { SERVERS_KEY } from '../../platform/mcp';
import {
  appendEntries,
  isRemark,
  RawJson,
  removeEntry,
  renameKey,
  replaceValue,
  wrapInObject,
} from '../../syntax/json-edit';
import { entryOf, field, type Node, stringOf } from '../../syntax/node';
import { validate } from '../../syntax/validate';
import { DROPS_FILE, editFix } from '../check';
import { checksWith } from '../constructors';
import { reportJsonSyntax, retypingFix } from '../json';

export const withServer = (fields: string): string => `{ "${SERVERS_KEY}": { "docs": { ${fields} } } }\n`;
export const ADDRESS = '"https://example.com/mcp"';
export const VALID = withServer('"command": "docs-server"');
const NO_SERVERS = 'Antigravity starts no server from this file';

const mcpCheck = checksWith({ on: ['mcp'] });

const syntax = mcpCheck({
  id: 'mcp/invalid-json',
  cause: 'is not valid JSON',
  severity: 'error',
  drops: 'file',
  summary:
    'The file is not valid JSON, even allowing for comments and trailing commas, or is not an object of servers.',
  why: 'No server loads. With the global file, the CLI was measured to exit at start.',
  evidence: 'loaderTests',
  bad: withServer('"command": "docs-server" «"args"»: []'),
  good: withServer('"command": "docs-server", "args": []'),
  run(file, report) {
    reportJsonSyntax(file, report, NO_SERVERS, 'unsafe');
    for (const { path, fault, span, words } of file.root ? validate('mcp', file.root) : [])
      if (path.length < 2 && fault === 'type')
        report(span, `${capitalize(words)}, so ${NO_SERVERS}. Write { "${SERVERS_KEY}": { "name": { ... } } }.`);
  },
});

const comments = mcpCheck({
  id: 'mcp/comments',
  cause: 'has comments',
  severity: 'info',
  summary: 'The file has comments or trailing commas.',
  why: `They are officially accepted from CLI ${SINCE.mcpComments} on, but were fatal in one later test. For an older target this is an error.`,
  evidence: 'changelog',
  bad: `«// Team servers»\n${VALID}`,
  good: VALID,
  run({ json, root, context }, report) {
    const first = json.comments[0] ?? json.trailingCommas[0];
    if (!first || !root || !mayLack(context.build(), SINCE.mcpComments)) return;
    if (lacks(context.build(), SINCE.mcpComments))
      report(
        first,
        `This file allows no comments or trailing commas in ${buildsBefore(SINCE.mcpComments)}, so ${NO_SERVERS}. Remove them.`,
        DROPS_FILE,
      );
    else
      report(
        first,
        `Comments and trailing commas are accepted from CLI ${SINCE.mcpComments} on, but older builds may fail on them. Remove them if you use one.`,
      );
  },
});

/** The edits that bring the servers under `mcpServers`, and nothing else with them. */
function wrapping({ text, json }: JsonFile, root: Node): TextEdit[] | undefined {
  const foreign = foreignWrapperIn(root);
  const inner = foreign && innerWrapperIn(foreign);
  if (foreign && inner) {
    const servers = new RawJson(text, inner.node.span);
    return foreign.node.entries.length === 1 && json.comments.length === 0
      ? [renameKey(foreign, SERVERS_KEY), replaceValue(text, foreign.node, servers)]
      : [...removeEntry(text, foreign.node, inner), ...appendEntries(text, root, [[SERVERS_KEY, servers]])];
  }
  if (foreign) return [renameKey(foreign, SERVERS_KEY)];
  if (root.entries.every(({ node }) => node.type === 'object')) return [wrapInObject(text, root.span, SERVERS_KEY)];
  const name = transportOf(root) && json.comments.length === 0 && stringOf(field(root, 'name'));
  return name ? [replaceValue(text, root, { [SERVERS_KEY]: { [name]: root.value } })] : undefined;
}

const wrapper = mcpCheck({
  id: 'mcp/missing-wrapper',
  cause: 'is not under mcpServers',
  severity: 'error',
  drops: 'file',
  summary: `The servers are not under \`${SERVERS_KEY}\`.`,
  why: 'Antigravity finds no server and says nothing.',
  evidence: 'loaderTests',
  bad: '{ «"servers"»: { "docs": { "command": "docs-server" } } }\n',
  good: VALID,
  run(file, report) {
    const { root } = file;
    if (!root || entryOf(root, SERVERS_KEY)) return;
    const foreign = foreignWrapperIn(root);
    const first = foreign ?? transportOf(root) ?? looseServersIn(root)[0]?.entry ?? entryOf(root, 'servers');
    if (!first) return;
    const edits = wrapping(file, root);
    report(
      first.keySpan,
      `The servers are not under "${SERVERS_KEY}", so ${NO_SERVERS}. ${foreign && !innerWrapperIn(foreign) ? `Rename ${quote(foreign.key)}.` : 'Put them in an object under that key, each under its name.'}`,
      [edits && editFix(file, 'unsafe', `Put the servers under ${SERVERS_KEY}`, () => edits)],
    );
  },
});

const besideWrapper = mcpCheck({
  id: 'mcp/outside-wrapper',
  cause: 'is not under mcpServers',
  severity: 'error',
  summary: `A server stands beside \`${SERVERS_KEY}\`, not in it.`,
  why: 'Antigravity does not find that server and says nothing.',
  evidence: 'loaderTests',
  bad: `{ "${SERVERS_KEY}": { "docs": { "command": "docs-server" } }, «"db"»: { "command": "db-server" } }\n`,
  good: `{ "${SERVERS_KEY}": { "docs": { "command": "docs-server" }, "db": { "command": "db-server" } } }\n`,
  run(file, report) {
    const { root, text } = file;
    const servers = field(root, SERVERS_KEY);
    if (!root || servers?.type !== 'object') return;
    for (const { name, entry, node, disabled } of looseServersIn(root)) {
      if (disabled || isRemark(name) || entryOf(servers, name)) continue;
      const move = () => [
        ...removeEntry(text, root, entry),
        ...appendEntries(text, servers, [[name, new RawJson(text, node.span)]]),
      ];
      report(
        entry.keySpan,
        `${quote(name)} stands outside "${SERVERS_KEY}", so Antigravity never starts it. Move it inside.`,
        [editFix(file, 'unsafe', `Move it into ${SERVERS_KEY}`, move)],
      );
    }
  },
});

const fieldType = mcpCheck({
  id: 'mcp/field-type',
  cause: 'has a mistyped field',
  severity: 'error',
  drops: 'item',
  summary: 'A server is not an object, or a known field of it has the wrong type, such as a number in `env` or `args`.',
  why: 'Antigravity drops that server.',
  evidence: 'loaderTests',
  bad: withServer('"command": "docs-server", "env": { "PORT": «8080» }'),
  good: withServer('"command": "docs-server", "env": { "PORT": "8080" }'),
  run(file, report) {
    const switchedOn = new Set(serversIn(file.root).flatMap(({ name, disabled }) => (disabled ? [] : name)));
    for (const mismatch of file.root ? validate('mcp', file.root) : []) {
      const { path, span, words, fault } = mismatch;
      if (path.length < 2 || !switchedOn.has(path[1]!)) continue;
      // Only wrong types, and one wrong value, were measured.
      const isKnownToDrop = fault === 'type' || path[2] === 'authProviderType';
      const dropsAll = isKnownToDrop && lacks(file.context.build(), SINCE.badServerSparesOthers);
      const lost = dropsAll ? 'every server in this file' : `the server ${quote(path[1]!)}`;
      report(
        span,
        `${capitalize(words)}, so Antigravity ${isKnownToDrop ? 'drops' : 'may drop'} ${lost}. Correct the value.`,
        {
          drops: dropsAll ? 'file' : undefined,
          severity: isKnownToDrop ? undefined : 'warning',
          fixes: [retypingFix(file, mismatch)],
        },
      );
    }
  },
});

export const MCP_SHAPE_CHECKS = [syntax, comments, wrapper, besideWrapper, fieldType];
