// What the editor draws. The server words all of it; every text is plain, not Markdown.
import type { Range } from '../base/span';
import { ITEM_KINDS, type ItemKind, KINDS } from '../platform/kinds';

/** One view of the sidebar for each. */
export const VIEW_KINDS = ITEM_KINDS;
export type ViewKind = ItemKind;

export const nameOfKind = (kind: ViewKind): string => KINDS[kind].one;

/** What a row's menu can offer. `package.json` matches these words in `viewItem`. */
export type RowAction =
  'fixAll' | 'goToWinner' | 'runHook' | 'probeServer' | 'chooseTools' | 'why' | 'switchOn' | 'switchOff' | ItemChange;
export const ITEM_CHANGES = ['changeTrigger', 'copyToGlobal', 'copyToWorkspace'] as const;
export type ItemChange = (typeof ITEM_CHANGES)[number];

export interface Row {
  /** Stable across edits. It names the row in later requests. */
  readonly id: string;
  readonly label: string;
  readonly description?: string;
  /** A stock icon, and a theme colour for it. */
  readonly icon?: { readonly id: string; readonly color?: string };
  /** Only a row that holds others has it. */
  readonly group?: 'expanded' | 'collapsed';
  /** A row with neither this nor `group` stands for an item. Its tooltip is asked for, and a click opens it. */
  readonly tooltip?: string;
  /** A command of the extension, without `agylens.`. */
  readonly click?: { readonly command: string; readonly argument?: unknown };
  readonly actions?: readonly RowAction[];
  /** The state of its checkbox, if it can be switched. */
  readonly isOn?: boolean;
  /** What a probe found out about the item. */
  readonly details?: readonly Row[];
}

export interface Tooltip {
  readonly title: string;
  readonly paragraphs: readonly string[];
}

export interface EditorLocation {
  readonly uri: string;
  readonly range: Range;
}

export interface Summary {
  /** `cancelled`: the user stopped the scan, so the rest is out of date. */
  readonly state: 'ready' | 'cancelled';
  readonly kinds: Readonly<Record<ViewKind, { readonly total: number; readonly title: string }>>;
  /** Errors and warnings. */
  readonly problems: number;
  readonly dropped: number;
  /** One for each workspace folder. */
  readonly statuses: readonly FolderStatus[];
}

export interface FolderStatus {
  readonly uri: string;
  readonly text: string;
  readonly tooltip: string;
  readonly isOverBudget: boolean;
  readonly target: TargetStatus;
}

export interface TargetStatus {
  readonly text: string;
  readonly tooltip: string;
  /** Values for the setting `agylens.target`. */
  readonly choices: readonly string[];
}

/** This project, or all of the user's. */
export type Reach = 'project' | 'global';

export interface BudgetPicture {
  /** How the figures are counted. */
  readonly method: string;
  readonly bars: readonly BudgetBar[];
  /** For whom pruning would switch items off. */
  readonly reach: Reach;
  readonly reaches: readonly Reach[];
  /** Absent until the transcripts are read. */
  readonly transcripts?: string;
}

export interface BudgetBar {
  readonly title: string;
  readonly usage: string;
  readonly note: string;
  readonly limit: number;
  readonly used: number;
  /** Largest first. */
  readonly parts: readonly BudgetPart[];
  /** The same parts, in a budget that can be pruned. */
  readonly packs?: readonly { readonly name: string; readonly parts: readonly BudgetPart[] }[];
}

export interface BudgetPart {
  /** That of the item's row. */
  readonly id: string;
  readonly label: string;
  readonly place: string;
  readonly tokens: number;
  readonly isLeftOut: boolean;
  readonly canSwitch?: boolean;
  readonly isProposed?: boolean;
  /** Why it is proposed, or how much it was used. */
  readonly remark?: string;
}
