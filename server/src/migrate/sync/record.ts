// The record after a run.
import type { Step } from '../../base/change';
import { childPath, isWithin, resolvePath } from '../../base/paths';
import {
  type Audience,
  type MigrationRecord,
  RECORD_FILES,
  RECORD_VERSION,
  type RecordedItem,
} from '../../formats/migration-record';
import { carriedPlacesOf, digestOfPlace } from '../../model/migration-record';
import { type Holding, PERSONAL_FILE, SOURCE_IDS, type SourceId } from '../../other-hosts/sources';
import { formatJson } from '../../syntax/json-edit';
import type { Destination } from '../model';
import { isIgnored } from '../source-files';
import type { Output } from '../write/output';
import type { EarlierItem } from './earlier';
import { rewrite } from './steps';

interface Run {
  readonly records: Partial<Record<Audience, MigrationRecord>>;
  /** The tools that it read, each with whether anything of it was found. */
  readonly sources: ReadonlyMap<SourceId, boolean>;
  readonly items: readonly EarlierItem[];
  /** The sources whose copies are not up to date: in conflict, or unreadable. */
  readonly behind: readonly string[];
}

function digestsOf(destination: Destination, source: SourceId, audience: Audience, run: Run): Record<string, string> {
  const { context, base, global } = destination;
  const known = carriedPlacesOf(source, global);
  const others = run.items
    .filter((item) => item.source === source && item.from && !known.some(([place]) => isWithin(place, item.from)))
    .map(({ from }): [string, Holding?] => [from]);
  const entries = [...known, ...others].flatMap(([place, holds]) => {
    const path = resolvePath(base, place);
    const isPersonal = PERSONAL_FILE.test(place) || (!global && isIgnored(destination, path));
    if (isPersonal !== (audience === 'personal')) return [];
    const isBehind = run.behind.some((from) => isWithin(place, from));
    const digest = isBehind
      ? (run.records[audience]?.sources[source]?.[place] ?? 'behind')
      : digestOfPlace(context, path, holds);
    return digest ? [[place, digest] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** One item a line, which keeps the file short and its merge conflicts rare. */
function formatRecord({ agylensMigration, sources, items }: MigrationRecord): string {
  const lines = items.map((item) => `\n    ${JSON.stringify(item)}`).join(',');
  return formatJson({ agylensMigration, sources }).replace(/\n}\n$/, () => `,\n  "items": [${lines}\n  ]\n}\n`);
}

export function recordSteps(output: Output, run: Run): Step[] {
  const destination = output.before;
  const { files } = destination.context;
  return (Object.keys(RECORD_FILES) as Audience[]).flatMap((audience): Step[] => {
    const path = childPath(destination.root, RECORD_FILES[audience]);
    const items = run.items
      .filter((item) => item.audience === audience)
      .map(({ source, kind, name, from, wrote, identity }): RecordedItem => ({
        source,
        kind,
        name,
        from,
        wrote,
        identity,
      }))
      .sort((a, b) => SOURCE_IDS.indexOf(a.source as SourceId) - SOURCE_IDS.indexOf(b.source as SourceId));
    const sources = SOURCE_IDS.flatMap((source) => {
      const isFound = run.sources.get(source);
      const own =
        isFound === undefined
          ? run.records[audience]?.sources[source]
          : isFound && digestsOf(destination, source, audience, run);
      return own && Object.keys(own).length > 0 ? [[source, own] as const] : [];
    });
    const before = files.read(path).text;
    // A run that has carried nothing leaves no trace.
    if (items.length === 0 && before === undefined && (audience === 'personal' || run.items.length === 0)) return [];
    if (items.length + sources.length === 0) return before === undefined ? [] : [{ op: 'delete', path, before }];
    const text = formatRecord({ agylensMigration: RECORD_VERSION, sources: Object.fromEntries(sources), items });
    const hiding =
      audience === 'personal' && before === undefined
        ? output.hide([path], 'it is personal', { changes: [], todo: [] })
        : [];
    return [...hiding, ...rewrite(files, path, text)];
  });
}
