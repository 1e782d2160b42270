// No text becomes visible to git, or to more users, than it was.
import { type Change, pathAfter, type Step, textAddedBy } from '../base/change';
import { childPath, isWithin, pathsUpFrom } from '../base/paths';
import { credentialsIn, holdsCredential } from '../base/secrets';
import { textIn } from '../base/span';
import {
  committerOf,
  committerOfText,
  committersByGit,
  isTracked,
  knowsTracked,
  repositoryHolding,
} from '../model/committed';
import type { Context } from '../model/context';
import type { Files } from '../workspace/files';
import { entriesBelow } from '../workspace/walk';
import type { Objection, Purpose } from './purpose';

/** Text that goes from one file into another. Both paths are real. */
export interface Flow {
  readonly from: string;
  readonly to: string;
  readonly step: Step;
}

/** `step` has real paths, and `files` are as it finds them. A repository that moves takes its own git along. */
export function flowsOf(files: Files, step: Step): Flow[] {
  if (step.op === 'create' || step.op === 'edit')
    return step.from ? [{ from: files.realPath(step.from), to: step.path, step }] : [];
  if (!('to' in step)) return [];
  const isOurs = (folder: string): boolean => !files.kind(childPath(folder, '.git'));
  const isLink = (path: string): boolean => files.linkTarget(path) !== undefined;
  const sources = isLink(step.path) || !isOurs(step.path) ? [] : entriesBelow(files, step.path, isOurs);
  return sources
    .filter((from) => !isLink(from))
    .map((from) => ({ from, to: step.to + from.slice(step.path.length), step }));
}

const wouldCommit = ({ show }: Context, { from, to }: Flow): Objection => ({
  reason: `Git would commit ${show(to)}, and it does not commit ${show(from)}, where the text comes from. Have git ignore the new place first.`,
});

/** Whether git would commit text at `to` that it would not at `from`. */
export function wouldPublish(before: Context, from: string, after: Context, to: string): boolean {
  const top = repositoryHolding(after, after.files.realPath(to));
  const mayBeTracked = top !== undefined && before.files.exists(to) && !knowsTracked(after, top);
  const committer = mayBeTracked ? top : committerOf(after, to);
  return committer !== undefined && committer !== committerOfText(before, from);
}

const textOf = (files: Files, { from, step }: Flow): string => textAddedBy(step) || (files.read(from).text ?? '');

/** A text may be shared on purpose, but never one that git was told to ignore, nor a credential. */
export function isSharedOnPurpose(before: Context, flow: Flow, { shares }: Purpose): boolean {
  if (!shares) return false;
  const isIgnored = repositoryHolding(before, flow.from) !== undefined && !committerOfText(before, flow.from);
  return !isIgnored && !holdsCredential(flow.from, textOf(before.files, flow));
}

/** Whether a step writes a credential into a file that did not hold it. */
function addsCredential(step: Step): boolean {
  const text = textAddedBy(step);
  const credentials = credentialsIn(step.path, text);
  return credentials.some((span) => step.op !== 'edit' || !step.before.includes(textIn(text, span)));
}

export function exposureToGit(before: Context, after: Context, steps: Change, flows: readonly Flow[]): Objection[] {
  const published = flows
    .filter(({ from, to }) => wouldPublish(before, from, after, to))
    .map((flow) => {
      if (!holdsCredential(flow.from, textOf(before.files, flow))) return wouldCommit(after, flow);
      return {
        reason: `${after.show(flow.from)} holds a credential, which git would commit in ${after.show(flow.to)}.`,
      };
    });
  const typedIn = steps
    .filter((step) => !('from' in step && step.from) && addsCredential(step) && committerOf(after, step.path))
    .map(({ path }) => ({ reason: `Git would commit ${after.show(path)} with a credential in it.` }));
  return [...published, ...typedIn];
}

/** A file that git tracks must not drop out of it by a move. */
export const lossToGit = (before: Context, after: Context, flows: readonly Flow[]): Objection[] =>
  flows
    .filter(({ from, to, step }) => step.op === 'move' && !committerOf(after, to) && isTracked(before, from))
    .map(({ from, to }) => ({ reason: `Git tracks ${before.show(from)}, and would ignore it as ${after.show(to)}.` }));

/** The last word, before a write: git itself says what it commits before `steps` and after them. */
export function exposureByGit(before: Context, after: Context, steps: Change, flows: readonly Flow[]): Objection[] {
  const whole = flows
    .filter(({ from }) => before.files.exists(from))
    .map((flow) => ({ ...flow, to: pathAfter(steps, flow.to) }));
  const [sources, targets] = [whole.map(({ from }) => from), whole.map(({ to }) => to)];
  const [was, willBe] = [committersByGit(before, sources), committersByGit(after, targets)];
  return whole
    .filter(({ from, to }) => willBe.get(to) && willBe.get(to) !== was.get(from))
    .map((flow) => wouldCommit(after, flow));
}

const [OWNER, GROUP, EVERYONE] = [0, 1, 2];

/** Who may read the file at `path`, of those who may enter the folder `from`. */
function readersOf({ system }: Files, path: string, from: string): number {
  const readers = pathsUpFrom(path, from)
    .slice(0, -1)
    .map((level) => {
      const { mode } = system.permissionsOf(level) ?? { mode: 0o755 };
      const [everyone, group] = level === path ? [0o004, 0o040] : [0o001, 0o010];
      if (mode & everyone) return EVERYONE;
      return mode & group ? GROUP : OWNER;
    });
  return Math.min(EVERYONE, ...readers);
}

/** `steps`, with each file made its owner's alone that would otherwise show a private text or a credential to more users. */
export function keptPrivate(before: Context, after: Context, steps: Change, flows: readonly Flow[]): Change {
  if (after.windows) return steps;
  const opened = flows.filter(({ from, to }) => {
    const shared =
      pathsUpFrom(from)
        .slice(1)
        .find((folder) => isWithin(folder, to)) ?? '/';
    return readersOf(after.files, to, shared) > readersOf(before.files, from, shared);
  });
  const holdsSecret = (step: Step): boolean =>
    addsCredential(step) &&
    !committerOf(after, step.path) &&
    ((after.files.system.permissionsOf(step.path)?.mode ?? 0) & 0o044) !== 0;
  return steps.flatMap((step): Step[] => {
    const own = opened.filter((flow) => flow.step === step);
    if (step.op === 'move') return [...own.map(({ from }): Step => ({ op: 'make-private', path: from })), step];
    if (own.length === 0 && !holdsSecret(step)) return [step];
    if (step.op === 'create' || step.op === 'copy') return [{ ...step, private: true }];
    return [{ op: 'make-private', path: step.path }, step];
  });
}
