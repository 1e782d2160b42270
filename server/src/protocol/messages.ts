// The messages that Agylens adds to LSP, typed once for both sides.
import type { FixAllState, Preview, SwitchState } from './changes';
import type { HookRunReport, HookRunState, HookTestFile, HookTestOutcome, MigrationState, ProbeState } from './tools';
import type { BudgetPicture, EditorLocation, Reach, Row, Tooltip, ViewKind } from './views';
import type { Answers, Prompt, WizardResult, WizardState } from './wizard';

/** `parent` is the id of a group; without it, the answer is the view's top rows. `null` stands for an item that is gone. */
export interface Requests extends Runs {
  'agylens/overview': (params: { parent?: string }) => Row[];
  /** Every item, to pick from. */
  'agylens/items': (params: object) => (Row & { detail: string })[];
  'agylens/rows': (params: { kind: ViewKind; parent?: string; onlyProblems: boolean }) => Row[];
  'agylens/rulesForFile': (params: { uri: string; parent?: string }) => Row[];
  'agylens/tooltip': (params: { row: string }) => Tooltip | null;
  'agylens/place': (params: { row: string; ofWinner?: boolean }) => EditorLocation | null;
  /** Markdown. Without a file, what is in context on every turn. */
  'agylens/effectiveContext': (params: { uri?: string }) => string;
  /** Without `reach`, the one that suits most of the cost. */
  'agylens/budget': (params: { reach?: Reach }) => BudgetPicture;
  /** Markdown. */
  'agylens/why': (params: { row: string }) => string;
  /** Reads the transcripts. Rows, the budget and `why` show the counts from then on. It gives a sentence on what it read. */
  'agylens/usage': (params: object) => string;
  'agylens/switch/next': (params: SwitchState) => Prompt | null;
  /** Whether anything changed. */
  'agylens/switch/write': (params: SwitchState) => boolean;
  'agylens/prune': (params: { rows: readonly string[]; reach: Reach }) => boolean;
  'agylens/tools/next': (params: { row: string; answers: Answers }) => Prompt | null;
  'agylens/tools/write': (params: { row: string; answers: Answers }) => null;
  /** Reads everything again, and resumes a scan that was cancelled. */
  'agylens/refresh': (params: object) => null;
  /** `null` once all is answered. */
  'agylens/wizard/next': (params: WizardState) => Prompt | null;
  /** What is wrong with `value` as the answer to the next prompt. */
  'agylens/wizard/validate': (params: WizardState & { value: string }) => string | null;
  'agylens/wizard/finish': (params: WizardState) => WizardResult;
  'agylens/fixAll/next': (params: FixAllState) => Prompt | null;
  'agylens/fixAll/preview': (params: FixAllState) => Preview & { message: string };
  /** Refused unless the change is still that of `digest`. */
  'agylens/fixAll/write': (params: FixAllState & { digest: string }) => null;
  /** Writes a quick fix that no edit in the editor can carry. */
  'agylens/fix': (params: { ticket: unknown }) => null;
  /** The editor has applied an `Offer` and saved it, or has undone it again. */
  'agylens/applied': (params: { id: number; isUndone: boolean }) => null;
  /** Without `id`, the latest change. */
  'agylens/undo': (params: { id?: number }) => null;
  'agylens/hooks/next': (params: HookRunState) => Prompt | null;
  /** Where the new test is. */
  'agylens/hooks/save': (params: { run: number }) => EditorLocation;
  'agylens/hookTests': (params: object) => HookTestFile[];
  'agylens/probe/next': (params: ProbeState) => Prompt | null;
  /** Markdown. */
  'agylens/doctor': (params: { isTrusted: boolean }) => string;
  'agylens/migration/next': (params: MigrationState) => Prompt | null;
  'agylens/migration/preview': (params: MigrationState) => Preview & { markdown: string };
  /** Refused unless the plan is still that of `digest`. */
  'agylens/migration/write': (params: MigrationState & { digest: string }) => { markdown: string; hasGuards: boolean };
}

/** These alone run something from the project. Each can be cancelled, and is refused without `isTrusted: true`. */
export interface Runs {
  'agylens/hooks/run': (params: HookRunState) => HookRunReport;
  /** The tests of one `batch` share one reading of the disk. */
  'agylens/hookTests/run': (params: { uri: string; id: string; batch: number }) => HookTestOutcome;
  /** The results also show in the servers' rows. */
  'agylens/probe/run': (params: ProbeState) => { markdown: string; isValid: boolean };
  /** Markdown. It asks the user's own `agy`, which may start the project's servers. */
  'agylens/doctor/compare': (params: { withNames: boolean }) => string;
  /** Markdown. */
  'agylens/migration/verify': (params: MigrationState) => string;
}

export type Method = keyof Requests;
export type ParamsOf<Name extends Method> = Parameters<Requests[Name]>[0];
export type ResultOf<Name extends Method> = ReturnType<Requests[Name]>;

/** From the server, with a `Summary`: once for each recompute that changed something. */
export const CHANGED = 'agylens/changed';
