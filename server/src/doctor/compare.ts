// Where the user's own CLI and Agylens differ. Without `withNames`, nothing in the result is private.
import { version } from '../../../package.json';
import { code, paragraphs } from '../base/markdown';
import { groupBy } from '../base/memo';
import { isWithin, resolvePath } from '../base/paths';
import { redactProse } from '../base/redact';
import { count, formatNumber, joinWords } from '../base/words';
import type { Context } from '../model/context';
import { handlersIn } from '../model/hooks';
import { readJson } from '../model/read-json';
import { eventNamed, type HookEvent } from '../platform/hooks';
import { FOLDERS } from '../platform/kinds';
import * as layout from '../platform/layout';
import type { Project } from '../project/project';
import { type Item, statusWordOf } from '../resolve/precedence';
import { field, type Node, stringOf } from '../syntax/node';
import { buildOfAgy, listingOf, type RunAgy } from './agy';
import { trustedFoldersOf } from './trust';

export interface Difference {
  readonly kind: 'skill' | 'hook';
  /** Its path, with `*` for each name that is not Antigravity's. */
  readonly place: string;
  readonly agy: string;
  readonly agylens: string;
}

export interface AgyComparison {
  readonly agy: string;
  readonly agylens: string;
  /** How many items both sides agree on. */
  readonly same: number;
  readonly differences: readonly Difference[];
  readonly notes: readonly string[];
}

/** An item as one side sees it. Two that are the same thing have one `key`. */
interface Seen {
  readonly key: string;
  readonly path: string;
  readonly name: string;
  /** In words that are the same on both sides where they agree. */
  readonly state: string;
}

const PUBLIC_NAMES = new Set([
  ...layout.ROOT_NAMES,
  ...Object.values(FOLDERS),
  ...[layout.GLOBAL_ROOT, ...Object.values(layout.APP_DATA)].flatMap((path) => path.split('/')),
  layout.SKILL_FILE,
  layout.HOOKS_FILE,
]);

function anonymous({ repository, home }: Context, path: string): string {
  const tops = Object.entries({ '<project>': repository(), '~': home });
  const [label, top = ''] = tops.find(([, folder]) => folder && isWithin(folder, path)) ?? ['<elsewhere>'];
  const names = path.slice(top.length).split('/').filter(Boolean);
  return [label, ...names.map((name) => (PUBLIC_NAMES.has(name) ? name : '*'))].join('/');
}

const skillState = (isForModel: boolean): string => (isForModel ? 'loaded' : 'loaded, as a slash command only');
/** `events` has that of each handler. */
function hookState(isEnabled: boolean, events: readonly (HookEvent | undefined)[]): string {
  const names = [...new Set(events.map((event) => event ?? 'another event'))].sort();
  return isEnabled
    ? `loaded, with ${count(events.length, 'handler')} for ${joinWords(names) || 'no event'}`
    : 'switched off';
}

function seenByAgy({ files }: Context, kind: Difference['kind'], node: Node): Seen {
  const path = resolvePath(stringOf(field(node, kind === 'skill' ? 'path' : 'source')) ?? '/');
  const name = stringOf(field(node, 'name')) ?? '';
  const events = (field(node, 'actions')?.items ?? []).map((action) =>
    eventNamed(stringOf(field(action, 'event')) ?? ''),
  );
  const isOn = (key: string): boolean => field(node, key)?.value !== false;
  return kind === 'skill'
    ? { key: files.realPath(path), path, name, state: skillState(isOn('model_invocable')) }
    : {
        key: `${files.realPath(path)} ${name}`,
        path,
        name,
        state: hookState(isOn('enabled'), events),
      };
}

/** `loads` is false for one that the CLI is not expected to list. */
function seenByAgylens(project: Project, item: Item): Seen & { loads: boolean } {
  const { files } = project.context;
  const { kind, path, name, status, off } = item;
  const key = kind === 'skill' ? files.realPath(path) : `${files.realPath(path)} ${name}`;
  if (kind === 'skill' && status === 'active') return { key, path, name, loads: true, state: skillState(!!item.cost) };
  if (kind === 'hook' && (status === 'active' || (status === 'disabled' && item.reason === off))) {
    const handlers = handlersIn(readJson(files, path)?.root).filter(({ hook }) => hook === name);
    return {
      key,
      path,
      name,
      loads: true,
      state: hookState(
        !off,
        handlers.map(({ event }) => event),
      ),
    };
  }
  const check = project.analysisAt(path)?.findings.find(({ drops }) => drops)?.check;
  return { key, path, name, loads: false, state: check ? `${statusWordOf(item)} (${check})` : statusWordOf(item) };
}

export async function compareWithAgy(own: Project, run: RunAgy, { withNames = false } = {}): Promise<AgyComparison> {
  const build = await buildOfAgy(run);
  const project = own.on(own.context.files, { target: build });
  const { context, items } = project.configuration();
  const isTrusted = trustedFoldersOf(context).includes(context.files.realPath(context.folder));
  const notes = ['The CLI lists no rules, workflows, agents or servers, so those are not compared.'];
  const differences: Difference[] = [];
  let same = 0;
  for (const kind of ['skill', 'hook'] as const) {
    const listing = await listingOf(run, build, `${kind}s`, context.folder);
    if (!listing) {
      notes.push(`This build would send the question about ${kind}s to the model, so it was not asked.`);
      continue;
    }
    const listed = listing
      .filter((node) => field(node, 'builtin')?.value !== true)
      .map((node) => seenByAgy(context, kind, node));
    const theirs = new Map(listed.map((seen) => [seen.key, seen]));
    const differ = ({ path, name }: Seen, agy: string, agylens: string): void => {
      const place = withNames ? `${context.show(path)} (${redactProse(name)})` : anonymous(context, path);
      differences.push({ kind, place, agy, agylens });
    };
    for (const item of items.filter((each) => each.kind === kind)) {
      const ours = seenByAgylens(project, item);
      const other = theirs.get(ours.key);
      theirs.delete(ours.key);
      // Newer builds may leave a plugin's skills out of the list.
      if (!other && (!ours.loads || (kind === 'skill' && item.source.plugin))) continue;
      if (other?.state !== ours.state) differ(ours, other?.state ?? 'not listed', ours.state);
      else if (other.name !== ours.name) differ(ours, 'loaded under another name', ours.state);
      else same++;
    }
    for (const other of theirs.values()) differ(other, other.state, 'not found');
  }
  if (!isTrusted && differences.some(({ kind, agy }) => kind === 'hook' && agy === 'not listed'))
    notes.push('The CLI does not trust this folder, which can be why it lists no hook of the project.');
  return { agy: build.version, agylens: version, same, differences, notes };
}

/** Markdown that also reads well as plain text. */
export function comparisonReport({ agy, agylens, same, differences, notes }: AgyComparison): string {
  const alike = groupBy(differences, (difference) => JSON.stringify(difference));
  const lines = [...alike.values()].map((group) => {
    const { kind, place, agy: theirs, agylens: ours } = group[0];
    return `- ${count(group.length, kind)} at ${code(place)}. agy: ${theirs}. Agylens: ${ours}.`;
  });
  const verdict =
    differences.length > 0
      ? `differ on ${count(differences.length, 'item')}, and agree on ${formatNumber(same)}`
      : `agree on all ${count(same, 'item')}`;
  return paragraphs(`agy ${agy} and Agylens ${agylens} ${verdict}.`, lines.join('\n'), ...notes);
}
