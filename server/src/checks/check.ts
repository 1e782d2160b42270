import { type Change, editStep, type TextEdit } from '../base/change';
import type { Span } from '../base/span';
import { SETTINGS_FILE, type Severity } from '../formats/settings';
import type { ConfigFile, FileOf, MarkdownFile } from '../model/file';
import type { MigrationCall } from '../model/steps';
import { EVIDENCE } from '../platform/evidence';
import type { Configuration } from '../resolve/configuration';
import { setFields } from '../syntax/frontmatter-edit';

export interface Fix {
  readonly title: string;
  /**
   * `safe` keeps what the author plainly meant. `unsafe` moves a file, starts a hook or a server, or rests on a
   * guess. A `choice` is one of several that only the author can pick from, so nothing applies it unasked.
   * The gate tries each fix, and can find a safe one unsafe or refuse any.
   */
  readonly safety: 'safe' | 'unsafe' | 'choice';
  readonly change: () => Change;
  /** The keys whose values it changes, besides the one that holds the finding. */
  readonly fields?: readonly string[];
  /** The author must add something afterwards, so it is not offered for many files at once. */
  readonly needsMore?: boolean;
}

export interface Related {
  readonly path: string;
  readonly span: Span;
  readonly message: string;
}

export interface Finding {
  readonly check: string;
  readonly severity: Severity;
  readonly path: string;
  readonly span: Span;
  /** The problem, what Antigravity then does, and the remedy. */
  readonly message: string;
  readonly cause: string;
  /** The preferred one first. */
  readonly fixes: readonly Fix[];
  /** The one that would resolve it. */
  readonly migration?: MigrationCall;
  readonly related: readonly Related[];
  /** What Antigravity leaves out because of it. The sidebar's status comes from this, whatever the severity. */
  readonly drops?: 'file' | 'item';
  /** The number of items that it is about, if not one. */
  readonly amount?: number;
  /** With several targets: those that it hits. */
  readonly targets?: readonly string[];
}

/** The preferred one first. One that does not apply can be `false`. */
export type Fixes = (Fix | undefined | false)[];

export interface Details {
  readonly fixes?: Fixes;
  readonly related?: readonly Related[];
  readonly migration?: MigrationCall;
  /** Where it can say more than the check's own. */
  readonly cause?: string;
  readonly amount?: number;
  /** For a case that is not the check's usual one. Such a finding drops only what it says here. */
  readonly severity?: Severity;
  readonly drops?: Finding['drops'];
}

/** For the case in which a check's usual doubt is a certainty. */
export const DROPS_FILE = { severity: 'error', drops: 'file' } as const;

/**
 * The text of one file at the usual path for the check's first kind, or files by path. `«»` marks the range of the
 * finding, `-> target` is a link, and `{{12,000 characters}}` stands for that much prose.
 */
export type Example = string | Readonly<Record<string, string>>;

/** An example that holds only for some builds. */
export const withTarget = (target: string, path: string, text: string): Example => ({
  [path]: text,
  [SETTINGS_FILE]: `{ "targets": ["${target}"] }\n`,
});

export interface Description {
  /** Stable: settings and baselines refer to it. */
  readonly id: string;
  /** A few words that follow "This rule", as in "lacks a trigger". The sidebar shows them. */
  readonly cause: string;
  readonly severity: Severity;
  /** What is wrong, in one sentence. */
  readonly summary: string;
  /** What Antigravity then does. */
  readonly why: string;
  readonly evidence: keyof typeof EVIDENCE;
  /** It marks where a limit falls, which moves with any edit. A baseline knows it by its file alone. */
  readonly marksLimit?: boolean;
  /** Tests run these: `bad` gives this finding alone, and its fix, if it has one, gives `good`, which gives none. */
  readonly bad: Example;
  readonly good: Example;
}

export type Report = (span: Span, message: string, more?: Fixes | Details) => void;

export interface FileCheck<Kind extends ConfigFile['kind'] = ConfigFile['kind']> extends Description {
  readonly on: readonly Kind[];
  readonly drops?: Finding['drops'];
  /** It is about a file's place, so it runs on files in any format, and its errors are errors already. */
  readonly evenIfMisplaced?: boolean;
  run(file: FileOf<Kind>, report: Report): void;
}

export interface ProjectCheck extends Description {
  readonly on: 'project';
  run(
    configuration: Configuration,
    report: (at: { path: string; span: Span }, message: string, more?: Fixes | Details) => void,
  ): void;
}

export type Check = FileCheck | ProjectCheck;

export const fileCheck = <Kind extends ConfigFile['kind']>(check: FileCheck<Kind>): FileCheck =>
  check as unknown as FileCheck;

export const projectCheck = (check: Omit<ProjectCheck, 'on'>): ProjectCheck => ({ ...check, on: 'project' });

/** A fix that edits one file. */
export const editFix = (
  file: { path: string; text: string },
  safety: Fix['safety'],
  title: string,
  edits: () => TextEdit | readonly TextEdit[],
): Fix => ({ title, safety, change: () => [editStep(file, [edits()].flat())] });

export const fieldFix = (
  file: MarkdownFile,
  safety: Fix['safety'],
  title: string,
  values: Parameters<typeof setFields>[2],
): Fix => editFix(file, safety, title, () => setFields(file.text, file.front, values));

/** The fixes that can be applied without asking. The first that the gate lets through is taken. */
export const automaticFixes = ({ fixes }: Finding): Fix[] => fixes.filter((fix) => fix.safety !== 'choice');
