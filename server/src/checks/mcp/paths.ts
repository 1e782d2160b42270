// Paths in a local server's entry that lead nowhere from where it starts.
import { isAbsolute } from '../../base/paths';
import { quote } from '../../base/words';
import { locate } from '../../model/context';
import type { Server } from '../../model/mcp';
import { field, type Node, stringNodes } from '../../syntax/node';
import { withServer } from './shape';
import { serverCheck } from './values';

const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|rb|jar|dll)$/;
/** A container or another machine has files of its own. */
const RUNS_ELSEWHERE = /(?:^|[/\\])(?:docker|podman|ssh|wsl|kubectl)(?:\.exe)?$/;

/** Its program, and the script that the program runs. */
function startedBy({ node, url, command = '' }: Server): Node[] {
  if (url || RUNS_ELSEWHERE.test(command)) return [];
  const args = stringNodes(field(node, 'args'));
  const changesFolder = args.some(({ value }) =>
    /^(?:--directory|--project|--cwd|--prefix|-C)\b/.test(value as string),
  );
  // What follows npx and its like can be a package with a name such as "mcp.js".
  const isPath = (word: string): boolean =>
    !/^[-@]|:\/\//.test(word) && (!/(?:npx|bunx|uvx)$/.test(command) || /[/\\]/.test(word));
  const script = changesFolder
    ? undefined
    : args.find(({ value }) => SCRIPT.test(value as string) && isPath(value as string));
  return [...stringNodes(field(node, 'command')), ...(script ? [script] : [])].filter(
    ({ value }) => !/[$%]/.test(value as string),
  );
}

const pathGone = serverCheck({
  id: 'mcp/missing-path',
  cause: 'names a missing path',
  severity: 'warning',
  summary:
    'A server’s program, script or `cwd` has an absolute path that does not exist, or starts with `~`. A path outside the project is looked at only with the home folder.',
  why: 'The server cannot start. The paths of version managers and of updated programs often go away.',
  evidence: 'userReports',
  bad: withServer('"command": «"/opt/node-18/bin/docs-server"»'),
  good: withServer('"command": "docs-server"'),
  run(server, report, { context }) {
    for (const { value, span } of [
      ...startedBy(server),
      ...(server.url ? [] : stringNodes(field(server.node, 'cwd'))),
    ]) {
      const written = value as string;
      const consequence = `so ${quote(server.name)} cannot start`;
      if (/^~[/\\]/.test(written) && !/sh$/.test(server.command ?? '')) {
        report(
          span,
          `No shell starts a server, and nothing is known to expand "~", so ${quote(server.name)} may not start. Write the path in full.`,
        );
        continue;
      }
      // With arguments or a control character in it, it has a finding of its own.
      const path = isAbsolute(written) && !/ -|[\b\f\n\r\t]/.test(written) && locate(context, context.folder, written);
      if (path && !['', '.exe', '.cmd'].some((ending) => context.files.exists(path + ending)))
        report(
          span,
          `${quote(context.show(path))} does not exist on this machine, ${consequence}. Write the path that it has now, or the program’s name if it is on the PATH.`,
        );
    }
  },
});

const noFolder = serverCheck({
  id: 'mcp/relative-without-cwd',
  cause: 'has a relative path',
  severity: 'info',
  summary:
    'A server outside a plugin has a relative path to its program or script, and no `cwd`. For the app and in the global root this is a warning.',
  why: 'The server starts in the folder of Antigravity’s own process. For the CLI that is where you start it; the app is reported to use another.',
  evidence: 'userReports',
  bad: withServer('"command": "node", "args": [«"tools/server.js"»]'),
  good: withServer('"command": "docs-server"'),
  run(server, report, { context, source }) {
    const isRelative = ({ value }: Node): boolean =>
      !isAbsolute(value as string) &&
      !/^~| /.test(value as string) &&
      (SCRIPT.test(value as string) || /[/\\]/.test(value as string));
    const relative = !source.plugin && !field(server.node, 'cwd') && startedBy(server).find(isRelative);
    if (relative)
      report(
        relative.span,
        `Without "cwd", ${quote(server.name)} starts in the folder of Antigravity’s own process, where this path may not be found. Write the absolute path, or set "cwd" to one.`,
        { severity: source.scope === 'global' || context.build().surface === 'app' ? 'warning' : undefined },
      );
  },
});

export const SERVER_PATH_CHECKS = [pathGone, noFolder];
