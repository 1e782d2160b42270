// A migration that can be repeated. It plans as if for the first time, and merges that with what is there.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { pathsWrittenBy } from '../../base/change';
import { digestOfValue } from '../../base/digest';
import { relativePath } from '../../base/paths';
import { redactFile, redactProse } from '../../base/redact';
import type { Audience } from '../../formats/migration-record';
import { Gate } from '../../gate/gate';
import { committerOf, repositoryHolding } from '../../model/committed';
import { type SourceId, SOURCES } from '../../other-hosts/sources';
import type { Project } from '../../project/project';
import type { Files } from '../../workspace/files';
import { awaitsRepair, type Destination, type ItemResult, type SourceItem } from '../model';
import { type Migration, migrationFrom, plan } from '../write/attempt';
import { identityOf } from '../write/hooks';
import { Output } from '../write/output';
import type { Written } from '../write/writer';
import {
  type EarlierItem,
  filesWithout,
  hasBrokenSource,
  isDisowned,
  piecesOf,
  readRecords,
  reservedHookNames,
  unrecordedHooks,
} from './earlier';
import { merge, type Merged, type Preference } from './merge';
import { digestOfPiece, idOfPiece, type Piece, textOfPiece } from './piece';
import { recordSteps } from './record';
import { stepsOfMerge } from './steps';

export interface UpdateOptions {
  /** Those that were read. */
  readonly sources: readonly SourceId[];
  readonly link: boolean;
  readonly prefer?: Preference;
}

const PURPOSE = { affects: () => true, isRequested: true, deletesOwn: true, replacesCopies: true, uncovers: true };

/** Workflows and older places are moved once, and their sources are meant to be deleted afterwards. */
const isLasting = (source: SourceId): boolean => !!SOURCES[source].places;

function asRecorded(destination: Destination, result: Project, { sourceItem, pieces, hook }: Written): EarlierItem {
  const { kind, name, path, reading, content } = sourceItem;
  const { files } = result.context;
  // A switch in one person's settings must not make the copy look stale to all others.
  const digestOf = (piece: Piece, at: number): string | undefined =>
    at === 0 && 'isOffLocally' in content && content.isOffLocally
      ? digestOfValue({
          ...(JSON.parse(textOfPiece(files, piece) ?? '{}') as object),
          enabled: undefined,
          disabled: undefined,
        })
      : digestOfPiece(files, piece);
  const isHidden = ({ path }: Piece): boolean =>
    !!repositoryHolding(result.context, path) && !committerOf(result.context, path);
  return {
    source: reading.source,
    kind,
    name: redactProse(name),
    from: relativePath(destination.base, path),
    wrote: Object.fromEntries(pieces.map((piece, at) => [idOfPiece(destination, piece), digestOf(piece, at) ?? ''])),
    identity: hook && identityOf(hook.hook),
    audience: pieces.some(isHidden) ? 'personal' : 'shared',
  };
}

/** Whether its source is there and waits for the user, as one does that has gained a credential. */
const isHeldBack = ({ base }: Destination, item: EarlierItem, waiting: readonly Written[]): boolean =>
  waiting.some(
    ({ sourceItem: { kind, name, path } }) =>
      kind === item.kind && name === item.name && relativePath(base, path) === item.from,
  );

function diffOf({ context }: Destination, planned: Files, pieces: readonly Piece[]): string | undefined {
  const diffs = pieces.map((piece) => {
    const [copy = '', wanted = ''] = [context.files, planned].map((files) =>
      redactFile(piece.path, textOfPiece(files, piece) ?? ''),
    );
    const name = [context.show(piece.path), ...piece.keys.map(redactProse)].join(' ');
    if (context.files.isLossy(piece.path)) return `${name} is no text. Delete it, and migrate again.\n`;
    return createTwoFilesPatch(`${name} (yours)`, `${name} (from the source)`, copy, wanted, undefined, undefined, {
      headerOptions: FILE_HEADERS_ONLY,
    });
  });
  return diffs.join('') || undefined;
}

export function update(
  project: Project,
  destination: Destination,
  sourceItems: readonly SourceItem[],
  options: UpdateOptions,
  adopted?: readonly EarlierItem[],
): Migration {
  const records = readRecords(destination);
  const recorded = Object.entries(records).flatMap(
    ([audience, record]) => record?.items.map((item) => ({ ...item, audience: audience as Audience })) ?? [],
  );
  const known = new Set(recorded.flatMap(({ wrote }) => Object.keys(wrote)));
  const hasRecord = (item: EarlierItem): boolean =>
    known.has(Object.keys(item.wrote)[0] ?? '') ||
    Object.values(records).some((record) => record?.sources[item.source]);
  const all = [
    ...recorded,
    ...unrecordedHooks(destination, sourceItems).filter((item) => !hasRecord(item)),
    ...(adopted ?? []),
  ].filter((item) => !isDisowned(destination, item));
  // With all of its files gone, the project has left that tool, and the copies are its own.
  const sources = new Map(
    options.sources
      .filter(isLasting)
      .map((source) => [source, sourceItems.some(({ reading }) => reading.source === source)]),
  );
  const failed = sourceItems.filter(({ content }) => content.form === 'left');
  const broken = all.filter(
    (item) => sources.get(item.source as SourceId) && hasBrokenSource(destination, item, failed),
  );
  const earlier = all.filter((item) => sources.get(item.source as SourceId) && !broken.includes(item));

  const bare = earlier.length > 0 ? project.on(filesWithout(destination, earlier)) : project;
  const hookNames = reservedHookNames(destination, earlier, sourceItems);
  const first = plan(bare, { ...destination, context: bare.context }, sourceItems, { link: options.link, hookNames });
  const planned = first.result.context.files;
  const carried = first.written.filter(
    ({ pieces, sourceItem }) => pieces.length > 0 && isLasting(sourceItem.reading.source),
  );
  const wanted = carried.map((written) => ({ ...asRecorded(destination, first.result, written), written }));

  // A copy that was there without a record is taken over, and may then need an update like any other.
  const unrecorded = wanted.filter(
    (item) => item.kind === 'rule' && piecesOf(destination, item).every(({ path }) => bare.context.files.exists(path)),
  );
  if (!adopted && unrecorded.length > 0) return update(project, destination, sourceItems, options, unrecorded);

  const waiting = first.written.filter(({ outcome }) => awaitsRepair(outcome));
  const held = [...broken, ...earlier.filter((item) => isHeldBack(destination, item, waiting))];
  const others = [...all.filter((item) => !sources.has(item.source as SourceId)), ...held];
  const needed = new Set(others.flatMap(({ wrote }) => Object.keys(wrote)));
  const versions = { earlier: earlier.filter((item) => !held.includes(item)), wanted, planned, needed };
  const merged = merge(destination, versions, options.prefer);
  const pieces = [...earlier, ...wanted].flatMap((item) => piecesOf(destination, item));
  const steps =
    earlier.length > 0 ? stepsOfMerge(project.context.files, first.change, merged.taken, pieces) : first.change.steps;
  const results: readonly Merged<EarlierItem>[] = [...merged.wanted, ...merged.gone];
  const approved = new Set(first.change.steps.flatMap(pathsWrittenBy));
  const gate = new Gate(project, { ...project.bounds(destination), approved });
  const trial = gate.trial();
  trial.add(steps, PURPOSE);
  const hasCopiesToWrite = trial.draft.differences().length > 0;
  // A fresh clone lacks all that git ignores, which is no drift.
  const due = results.filter(({ state }) => ['new', 'updated', 'gone'].includes(state));
  const lacksOnlyPersonal =
    due.length > 0 && due.every(({ item, state }) => item.audience === 'personal' && state === 'new');
  const isSettled = held.length === 0 && results.every(({ state }) => state !== 'conflict');
  const isCurrent = isSettled && (!hasCopiesToWrite || lacksOnlyPersonal);
  const items = [
    ...others,
    ...results.map(({ item, wrote }) => ({ ...item, wrote })).filter(({ wrote }) => Object.keys(wrote).length > 0),
  ];
  const behind = [...held, ...results.filter(({ state }) => state === 'conflict').map(({ item }) => item)].map(
    ({ from }) => from,
  );
  trial.add(recordSteps(new Output(destination, trial, PURPOSE), { records, sources, items, behind }), PURPOSE);
  gate.admit(trial);

  const left = all
    .filter((item) => sources.get(item.source as SourceId) === false)
    .map((item): Merged<EarlierItem> => ({ item, state: 'left', wrote: {}, conflicts: [] }));
  const stateOf = ({ state, conflicts }: Merged<EarlierItem>): Pick<ItemResult, 'copy' | 'diff'> => ({
    copy: state,
    diff: diffOf(destination, planned, conflicts),
  });
  const states = new Map(merged.wanted.map((each) => [each.item.written, stateOf(each)]));
  return {
    ...migrationFrom(
      project,
      destination,
      gate.approve(),
      trial.result,
      first.written.map((each) => ({ ...each, outcome: { ...each.outcome, ...states.get(each) } })),
    ),
    gone: [...merged.gone, ...left].map((each) => {
      const { kind, name, from } = each.item;
      return { kind, name, from, to: piecesOf(destination, each.item)[0]?.path, ...stateOf(each) };
    }),
    isCurrent,
    hasCopiesToWrite,
  };
}
