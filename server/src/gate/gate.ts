// Every change passes here. Both hosts write only what is `Approved`, and only a gate can make that.
import type { Change } from '../base/change';
import type { Finding } from '../checks/check';
import type { Project } from '../project/project';
import { References } from '../references';
import { type Bounds, Draft, type FileDifference, Refusal } from '../workspace/draft';
import type { Files } from '../workspace/files';
import { type Tokens, tokensUsedIn } from './comparison';
import { exposureByGit, type Flow } from './exposure';
import { Neighbours } from './neighbours';
import { OtherHosts } from './other-hosts';
import { firstSerious, type Purpose } from './purpose';
import { Trial } from './trial';

class Approved {
  constructor(
    private readonly draft: Draft,
    readonly show: (path: string) => string,
    /** The new ones that it brings. */
    readonly warnings: readonly Finding[],
  ) {}

  /** With real paths. */
  get steps(): Change {
    return this.draft.steps;
  }

  /** As they will be. */
  get files(): Files {
    return this.draft.files;
  }

  differences(): FileDifference[] {
    return this.draft.differences();
  }
}
export type { Approved };

/** Collects changes in memory, each tried on top of those that it has admitted. */
export class Gate {
  /** With the changes that it has admitted so far. */
  readonly current: Project;
  readonly references: References;
  readonly neighbours: Neighbours;
  readonly otherHosts: OtherHosts;
  private readonly draft: Draft;
  private readonly flows: Flow[] = [];
  private readonly warnings: Finding[] = [];
  private used: Tokens | undefined;

  /** A `quick` one follows only the references that can change its verdict. It tells what to offer, and approves nothing. */
  constructor(
    /** As it was before any change. */
    readonly project: Project,
    readonly bounds: Bounds,
    private readonly depth: 'quick' | 'whole' = 'whole',
  ) {
    this.draft = new Draft(project.context.files.system, bounds);
    this.current = project.on(this.draft.files);
    this.references = new References(project, { quick: depth === 'quick' });
    this.otherHosts = new OtherHosts(project.context);
    this.neighbours = new Neighbours(project);
  }

  trial(): Trial {
    return new Trial(this);
  }

  /** It throws a `Refusal` if there is a serious objection. No other trial may have been admitted since this one began. */
  admit(trial: Trial): void {
    const objections = trial.objections();
    const objection = firstSerious(objections);
    if (objection) throw new Refusal(objection.reason);
    this.used = trial.comparison().tokensAfter(this.tokens());
    this.warnings.push(...objections.flatMap(({ finding }) => finding ?? []));
    this.flows.push(...trial.flows);
    this.draft.adopt(trial.draft.steps);
  }

  /** All that was admitted, once git has agreed. It throws a `Refusal` if not. */
  approve(): Approved {
    if (this.depth === 'quick') throw new Error('A quick gate approves nothing.');
    const [objection] = exposureByGit(this.project.context, this.current.context, this.draft.steps, this.flows);
    if (objection) throw new Refusal(objection.reason);
    return new Approved(this.draft, this.bounds.show, this.warnings);
  }

  /** The current use of each budget. */
  tokens(): Tokens {
    return (this.used ??= tokensUsedIn(this.project));
  }
}

/** One change, with all that must follow it. It throws a `Refusal` that says why not. */
export function approve(project: Project, bounds: Bounds, change: Change, purpose: Purpose = {}): Approved {
  const gate = new Gate(project, bounds);
  const trial = gate.trial();
  trial.add(change, purpose);
  gate.admit(trial);
  return gate.approve();
}
