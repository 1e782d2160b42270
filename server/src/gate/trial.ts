import { type Change, editStep, type Move, pathAfter, pathsWrittenBy, replace, type Step } from '../base/change';
import { groupBy } from '../base/memo';
import { isWithin, nameOf, parentOf } from '../base/paths';
import { quote } from '../base/words';
import type { Project } from '../project/project';
import { isCallable } from '../references/calls';
import { followMove } from '../references/follow';
import { relocated } from '../references/relocated';
import { Focus } from '../resolve/focus';
import { isDropped } from '../resolve/precedence';
import { Draft, orRefusal, Refusal } from '../workspace/draft';
import type { Files } from '../workspace/files';
import { Comparison } from './comparison';
import { exposureToGit, type Flow, flowsOf, isSharedOnPurpose, keptPrivate, lossToGit } from './exposure';
import type { Gate } from './gate';
import { placesDecidedBy } from './neighbours';
import { firstSerious, type Objection, type Purpose } from './purpose';
import { changedMeaning, isRewrite, lostText, wordsLostBy } from './text';

/** One change, completed and judged, and not yet part of its trial. */
interface Examined {
  readonly steps: Change;
  readonly flows: readonly Flow[];
  /** By the names that the project knows them by. */
  readonly written: readonly string[];
  readonly objections: readonly Objection[];
}

/** Changes that are judged together. `add` judges each by itself, and `objections` what they do to the project. */
export class Trial {
  readonly draft: Draft;
  /** The project with the changes so far. */
  readonly result: Project;
  /** Those that git must be asked about. */
  readonly flows: Flow[] = [];
  private readonly purposes = new Set<Purpose>();
  private readonly written = new Set<string>();
  private readonly noted: Objection[] = [];
  /** From each real path that was moved, or merged into another. */
  private readonly moves: Step[] = [];
  private readonly renamed = new Set<string>();
  private compared: Comparison | undefined;

  constructor(private readonly gate: Gate) {
    this.draft = new Draft(gate.current.context.files.system, gate.bounds);
    this.result = gate.project.on(this.draft.files);
  }

  /** Takes all of `change`, with what must follow it, or throws a `Refusal` and takes none of it. */
  add(change: Change, purpose: Purpose = {}): void {
    const examined = this.examine(change, purpose);
    const objection = firstSerious(examined.objections);
    if (objection) throw new Refusal(objection.reason);
    this.take(examined, change, purpose);
  }

  /** Takes `change` only if there is not even a mild objection to it by itself. */
  addIfHarmless(change: Change, purpose: Purpose): boolean {
    const examined = orRefusal(() => this.examine(change, purpose));
    if (examined instanceof Refusal || examined.objections.length > 0) return false;
    this.take(examined, change, purpose);
    return true;
  }

  /** For a change that the user makes in any case. What is wrong with it shows among the objections. */
  assume(change: Change, purpose: Purpose): void {
    this.take(this.examine(change, purpose), change, purpose);
  }

  objections(): Objection[] {
    if (![...this.purposes].some((purpose) => purpose.replacesCopies)) this.followRenames();
    const comparison = this.comparison();
    const sources = groupBy(this.flows, ({ to }) => to);
    const findings = comparison.newFindings((real) => sources.get(real)?.map(({ from }) => from) ?? []);
    const uncovers = [...this.purposes].some((purpose) => purpose.uncovers);
    return [
      ...this.noted,
      ...findings.map((objection) => (uncovers ? { ...objection, isMild: true } : objection)),
      ...comparison.statusChanges([...this.purposes]),
      ...comparison.overflows(this.gate.tokens()),
    ];
  }

  /** Of the files that were written and their neighbours. */
  comparison(): Comparison {
    return (this.compared ??= this.compare());
  }

  private examine(change: Change, purpose: Purpose): Examined {
    const { project, bounds } = this.gate;
    const scratch = new Draft(this.draft.files.system, bounds);
    const state = project.on(scratch.files);
    const objections = purpose.replacesCopies ? [] : lostText(change, bounds.show);
    const [written, flows]: [string[], Flow[]] = [[], []];
    for (const planned of change) {
      const step = scratch.resolve(withLinksRelocated(scratch.files, change, planned));
      flows.push(...flowsOf(scratch.files, step));
      objections.push(...this.gate.otherHosts.harmBy(step, purpose), ...this.harmByEdit(planned, step, purpose));
      written.push(...pathsWrittenBy(planned));
      const move = step.op === 'delete' && purpose.deletesOwn ? undefined : moveIn(change, planned);
      if (!move) scratch.adopt([step]);
      else {
        const { rewritten, broken } = followMove(scratch, state, this.gate.references, step, move);
        written.push(...rewritten);
        for (const { path, written: text } of broken)
          objections.push({ reason: `${quote(text)} in ${bounds.show(path)} would no longer lead anywhere.` });
        objections.push(...this.stillNaming(scratch.files, move));
        for (const path of [move.to, ...rewritten]) this.gate.references.noteWritten(state, path);
      }
    }
    const [before, after] = [this.result.context, state.context];
    objections.push(...lossToGit(before, after, flows));
    const guarded = flows.filter((flow) => !isSharedOnPurpose(before, flow, purpose));
    objections.push(...exposureToGit(before, after, scratch.steps, guarded));
    return { steps: keptPrivate(before, after, scratch.steps, flows), flows: guarded, written, objections };
  }

  /** A command can name a place in ways that no reference follows, such as `skills.tidy` or `${DIR:-skills/tidy}`. */
  private stillNaming(files: Files, { path: moved }: Step): Objection[] {
    const { neighbours, bounds } = this.gate;
    const spellings = ['/', '.'].map((mark) => nameOf(parentOf(moved)) + mark + nameOf(moved));
    const isIn = (text: string, spelling: string): boolean =>
      text
        .split(spelling)
        .slice(1)
        .some((rest) => /^[.}]/.test(rest));
    return neighbours.withCommands().flatMap((path) => {
      const { text = '' } = files.read(path);
      const spelling = isWithin(parentOf(path), moved) && spellings.find((each) => isIn(text, each));
      return spelling ? { reason: `${quote(spelling)} in ${bounds.show(path)} would no longer lead anywhere.` } : [];
    });
  }

  private harmByEdit(planned: Step, step: Step, purpose: Purpose): Objection[] {
    if (!isRewrite(planned) || purpose.replacesCopies) return [];
    const { bounds, neighbours } = this.gate;
    const name = bounds.show(planned.path);
    const [includer] = neighbours.including(step.path);
    if (includer && wordsLostBy(planned))
      return [{ reason: `${bounds.show(includer)} includes ${name}, and would lose some of its text.` }];
    return purpose.fixes ? changedMeaning(planned, purpose, name) : [];
  }

  private take({ steps, flows, written, objections }: Examined, change: Change, purpose: Purpose): void {
    const { files } = this.draft;
    for (const move of change.flatMap((step) => moveIn(change, step) ?? []))
      this.moves.push({ ...move, path: files.ownPath(move.path), to: files.ownPath(move.to) });
    this.draft.adopt(steps);
    this.flows.push(...flows);
    this.noted.push(...objections);
    this.purposes.add(purpose);
    for (const path of written) this.written.add(path);
    for (const { op, path } of change) if (op === 'create') this.gate.references.noteWritten(this.result, path);
    this.compared = undefined;
  }

  /** Whatever gives a skill or a workflow another name, its callers get the new one. */
  private followRenames(): void {
    const { pairs } = this.comparison();
    const isRequested = [...this.purposes].some((purpose) => purpose.isRequested);
    for (const { before, after } of pairs) {
      if (!before || !after || before.name === after.name || !isCallable(before) || this.renamed.has(before.path))
        continue;
      const isCalled = !pairs.some(
        (other) =>
          other.before !== before &&
          other.before?.name === before.name &&
          isCallable(other.before) &&
          other.before.status === 'active',
      );
      if (!isCalled || (isDropped(before) && !isRequested)) continue;
      this.renamed.add(before.path);
      const calls = groupBy(this.gate.references.callsOf(this.result, before), ({ path }) => path);
      if (calls.size === 0) continue;
      const canBeCalled = /^[\w:-]+$/.test(after.name);
      this.noted.push({
        reason: `Other text calls ${quote(before.name)}, which would be named ${quote(after.name)}.`,
        isMild: canBeCalled,
      });
      const edits = [...calls].map(([path, inFile]) => {
        const text = this.draft.files.read(path).text ?? '';
        return editStep(
          { path, text },
          inFile.map(({ span }) => replace(span, after.name)),
        );
      });
      if (canBeCalled) this.add(edits, { isRequested: true });
    }
  }

  /** Each look can show more that the change reaches: first what its manifests decide on, then items of the same names. */
  private compare(): Comparison {
    const { current, neighbours } = this.gate;
    const fixed = [...this.purposes].flatMap(({ fixes = [] }) => fixes.map(({ path }) => path));
    const including = this.draft.steps.flatMap(({ path }) => neighbours.including(path));
    const running = this.moves.length > 0 ? neighbours.withCommands() : [];
    const paths = new Set([...this.written, ...fixed, ...including, ...running, ...this.flows.map(({ from }) => from)]);
    const look = (focus?: Focus): Comparison =>
      new Comparison(current.on(current.context.files, { focus }), current.on(this.draft.files, { focus }), (real) =>
        pathAfter(this.moves, real),
      );
    let focus = new Focus(paths);
    let comparison = look(focus);
    const widen = (more: readonly string[]): void => {
      if (more.every((path) => focus.covers(path))) return;
      for (const path of more) paths.add(path);
      focus = new Focus(paths);
      comparison = look(focus);
    };
    const decided = placesDecidedBy(comparison.before, comparison.after, (path) => this.written.has(path));
    if (decided.includes(undefined)) comparison = look();
    else {
      widen(decided.flatMap((place) => place ?? []));
      const changed = comparison.changedPairs().flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
      widen(changed.flatMap(({ name }) => neighbours.named(name)));
    }
    for (const { after } of comparison.changedPairs()) if (after) neighbours.note(after);
    return comparison;
  }
}

/** Text that leaves one file for a new one takes its links along. */
function withLinksRelocated(files: Files, change: Change, step: Step): Step {
  if (step.op !== 'create' || !step.from || !change.some((other) => isRewrite(other) && other.path === step.from))
    return step;
  return { ...step, text: relocated(files, step.text, step.from, step.path) };
}

/** A move; or for a file that is deleted, a move to the file that takes in its content. */
function moveIn(change: Change, step: Step): Move | undefined {
  if (step.op !== 'delete') return step.op === 'move' ? step : undefined;
  const heir = change.find((other) => 'from' in other && other.from === step.path);
  // With no heir it leads nowhere, which breaks every reference to it.
  return { op: 'move', path: step.path, to: heir?.path ?? step.path };
}
