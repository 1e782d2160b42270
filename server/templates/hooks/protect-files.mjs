// An Antigravity PreToolUse hook: denies the file tools any write to the paths below.
// It does not see what a shell command writes.
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

// As in .gitignore: a name matches at any depth, a path with a slash starts at the project's top or the workspace folder,
// a folder covers all that it holds, and * and ** are wildcards. Letter case is ignored, as on most disks.
const PROTECTED = [];

const OWN_PROJECT = fileURLToPath(new URL('../..', import.meta.url));

function toRegExp(pattern) {
  const body = pattern.normalize().replace(/^\.?\/|\/$/g, '');
  const wildcards = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
  const source = body.replace(/\*\*\/?|[^\w/]/g, (mark) => wildcards[mark] ?? `\\${mark}`);
  const start = pattern.slice(0, -1).includes('/') ? '^' : '(^|/)';
  // To Windows, `a.`, `a ` and `a::$DATA` are all the file `a`.
  return new RegExp(`${start}${source}[. ]*(/|:|$)`, 'is');
}

/** Where a write would land, links followed. Neither the file nor the target of a link need exist yet. */
function realPath(file) {
  if (existsSync(file)) return realpathSync.native(file);
  if (path.dirname(file) === file) return file;
  const folder = realPath(path.dirname(file));
  const place = path.join(folder, path.basename(file));
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPath(from(folder, readlinkSync(place))) : place;
}

/** Unlike path.resolve it keeps `..`, which leads elsewhere after a link. */
const from = (folder, file) => (path.isAbsolute(file) ? file : `${folder}${path.sep}${file}`);

/** Work may start in a package. The top is then this hook's own project or, for a global hook, the repository. */
function topOf(folder) {
  if (folder === realPath(OWN_PROJECT) || existsSync(path.join(folder, '.git'))) return folder;
  return path.dirname(folder) === folder ? undefined : topOf(path.dirname(folder));
}

/** The pattern that covers `file`, as it is written or as links lead. */
function patternFor(file, workspace) {
  const folder = realPath(workspace);
  const written = path.resolve(folder, path.relative(workspace, file));
  const places = [written, realPath(written), realPath(file)];
  const matches = (pattern, start) =>
    places.some((place) => toRegExp(pattern).test(path.relative(start, place).replaceAll('\\', '/').normalize()));
  // A protected path may itself be a link.
  const leadsHere = (pattern, start) => {
    const target = path.join(start, pattern);
    return existsSync(target) && places.some((place) => (place + path.sep).startsWith(realPath(target) + path.sep));
  };
  const starts = [folder, topOf(folder) ?? folder];
  return PROTECTED.find((pattern) => starts.some((start) => matches(pattern, start) || leadsHere(pattern, start)));
}

function objectionTo({ toolCall, workspacePaths, cwd }) {
  // Current builds send Path; older ones send TargetFile.
  const names = [toolCall.args.Path, toolCall.args.TargetFile].filter((name) => name !== undefined);
  if (names.length === 0 || names.includes('')) throw new Error('No file is named.');
  const workspaces = workspacePaths?.length > 0 ? workspacePaths : [cwd || OWN_PROJECT];
  for (const name of names) {
    const spelled = /^file:/i.test(name) ? fileURLToPath(name) : name.replace(/^\\\\[?.]\\(?=\w:)/, '');
    const file = spelled.replace(/^~(?=[/\\])/, homedir);
    // Antigravity does not say where a relative path starts, so each place counts.
    for (const folder of cwd ? [cwd, ...workspaces] : workspaces) {
      const pattern = workspaces.map((workspace) => patternFor(from(folder, file), workspace)).find(Boolean);
      if (pattern) return `${name} is protected by the pattern ${pattern}. Ask the user to make this change.`;
    }
  }
}

let reason;
try {
  reason = objectionTo(JSON.parse(readFileSync(0, 'utf8')));
} catch {
  reason = 'The hook could not tell which file this call writes to.';
}
// Silence leaves the call to Antigravity's own permissions. Printing {} would block it.
if (reason) console.log(JSON.stringify({ decision: 'deny', reason }));
