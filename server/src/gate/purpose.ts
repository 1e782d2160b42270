import type { Finding } from '../checks/check';
import type { Item, Status } from '../resolve/precedence';

/** What a change is for. The gate lets it do that, and no other harm. */
export interface Purpose {
  /** The findings that it fixes. The field that holds one may change, and so may the status of the items in its file. */
  readonly fixes?: readonly Finding[];
  /** Other keys whose values it means to change. */
  readonly fields?: readonly string[];
  /** Whether it means to give `item` that status, or without one, to remove it. */
  readonly affects?: (item: Item, status: Status | undefined) => boolean;
  /** The user asked for just this edit, so other tools that read the file may see it too. */
  readonly isRequested?: boolean;
  /** What it deletes is what Agylens made, so a mention of that file is no reason to keep it. */
  readonly deletesOwn?: boolean;
  /** The text that it takes out is an unedited copy that Agylens made, whose source has moved on. */
  readonly replacesCopies?: boolean;
  /** It switches items back on, with whatever problems they have always had. */
  readonly uncovers?: boolean;
  /** It brings a text from outside any repository into the project, to be committed. */
  readonly shares?: boolean;
}

/** Why a change may not be made. */
export interface Objection {
  /** One or more sentences. */
  readonly reason: string;
  /** It only keeps a fix from being safe. */
  readonly isMild?: boolean;
  /** The new finding that it is about. */
  readonly finding?: Finding;
  /** The item, as it would be, that the change would bring in to that effect. */
  readonly item?: Item;
}

export const firstSerious = (objections: readonly Objection[]): Objection | undefined =>
  objections.find(({ isMild }) => !isMild);
