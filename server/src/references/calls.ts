// `/name`: how a skill or a workflow is called, and how to tell that from a path or a URL.
import { memoize } from '../base/memo';
import { childPath } from '../base/paths';
import { contains, lineAround, type Span, spanAt } from '../base/span';
import type { Context } from '../model/context';
import type { MarkdownFile } from '../model/file';
import { FOLDERS, isKindWith } from '../platform/kinds';
import type { Project } from '../project/project';
import type { Configuration } from '../resolve/configuration';
import type { Item } from '../resolve/precedence';
import { NO_FRONTMATTER } from '../syntax/frontmatter';
import { Markdown } from '../syntax/markdown';
import { field, stringNodes } from '../syntax/node';

export interface Mention {
  readonly name: string;
  /** Of the name, without the slash. */
  readonly span: Span;
}

/** A slash that starts a word, perhaps after opening marks. After `]: ` or `]( ` it starts an address. */
export const SLASH = /\/(?<=(?:^|[\s|])[(["'`*“‘]{0,5}\/)(?<!\][:(] \/)/.source;
const MENTION = new RegExp(String.raw`${SLASH}(\w[\w-]*(?::\w[\w-]*)?)(?![\w/\\=-]|[.?#:]\w)`, 'g');

const PLACE = '(?:endpoint|route|path|folder|directory|page|url|URL|mount)s?';
const MARKS = '[`"\'*]*';
const SAYS_PLACE_BEFORE = new RegExp(
  `\\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|cd|ls|mkdir|curl|under|${PLACE}:?) ${MARKS}$`,
);
const SAYS_PLACE_AFTER = new RegExp(`^${MARKS} ${PLACE}\\b`);

/** A sentence with one of these words is about a web address or a folder, unless it says that it calls something. */
const ABOUT_PLACES = new RegExp(
  String.raw`\b(?:${PLACE}|prox(?:y|ie)|redirect|request|forward|serve|server|respond|return|prefix|http|navigate|visit|browser|poll|ping|balancer)(?:s|ed)?\b`,
  'i',
);
const SAYS_CALL_BEFORE =
  /\b(?:run|runs|running|invoke[sd]?|invoking|type[sd]?|trigger(?:s|ed)?|execute|command|workflow|skill)(?: with| by| via| the)?:? $/i;
const SAYS_CALL_AFTER = /^ (?:slash )?(?:command|workflow|skill)s?\b|^ is (?:invoked|run|used)\b|^ --\w/i;
/** Only marks, numbers and other calls stand between it and the start of its line, table cell or sentence. */
const OPENS_CLAUSE = /(?:^|[|:→>—(]|[.!?] )[^\p{L}]*$/u;
const LEADS_TO_CALL = /\b(?:use|uses|using|try|start|with|via|by|then|see|after|before|when|call|calls):? $/i;
const EARLIER_CALLS = /(?:\/[\w:-]+(?:,| or| and|, or|, and| →| ->)? )+$/;

export const isCallable = ({ kind, source }: Item): boolean =>
  isKindWith('isCommand', kind) && !source.misplaced?.reader;

const byName = memoize(({ items }: Configuration) => {
  const commands = new Map<string, Item>();
  for (const item of items.filter(isCallable)) {
    const known = commands.get(item.name);
    if (!known || (item.status === 'active' && known.status !== 'active')) commands.set(item.name, item);
  }
  return commands;
});

/**
 * What each name calls: the item that wins, or else one that would if it loaded. `recent` is the result of a finished
 * scan, for an answer that must not wait for the whole project to take in a keystroke.
 */
export const callablesOf = (project: Project, recent?: Configuration): ReadonlyMap<string, Item> =>
  byName(recent ?? project.configuration());

/** Any Markdown file, whether or not it is configuration. */
type Text = Pick<MarkdownFile, 'text' | 'front' | 'markdown' | 'context'>;

/** Each `/name` that may be a call. `wanted` is asked first, as the rest may need the file to be parsed. */
export function mentionsIn(file: Text, wanted: (mention: Mention) => boolean): Mention[] {
  return [...file.text.matchAll(MENTION)]
    .map(({ 1: name = '', index }) => ({ name, span: spanAt(index + 1, name.length) }))
    .filter((mention) => wanted(mention) && mayBeCall(file, mention));
}

/** The places that surely name the skill or workflow `name`, and so must follow when it is renamed. */
export function spansNaming(context: Context, source: MarkdownFile | string, name: string): Span[] {
  const file =
    typeof source === 'string'
      ? { text: source, front: NO_FRONTMATTER, markdown: new Markdown(source), context }
      : source;
  const calls = mentionsIn(file, (mention) => mention.name === name).filter((mention) => isSurelyCall(file, mention));
  const isAgent = typeof source !== 'string' && source.kind === 'agent';
  const listed = isAgent ? stringNodes(field(file.front.fields, FOLDERS.skill)) : [];
  const isBareName = ({ start, end }: Span): boolean => {
    const [before, after] = [file.text.slice(Math.max(0, start - 12), start), file.text.slice(end, end + 12)];
    if (listed.some(({ span }) => contains(span, start))) return !before.endsWith('/') && !after.startsWith('/');
    const isNamedAsItem = /\b(?:skill|workflow):? `$/i.test(before) || /^` (?:skill|workflow)\b/i.test(after);
    return before.endsWith('`') && after.startsWith('`') && isNamedAsItem;
  };
  const words = [...file.text.matchAll(/[\w:-]+/g)].filter((word) => word[0] === name);
  return [...calls.map(({ span }) => span), ...words.map(({ index }) => spanAt(index, name.length)).filter(isBareName)];
}

/** Whether text at `offset` is for the agent to read: the body, or the description. */
export function isInText({ front }: Pick<Text, 'front'>, offset: number): boolean {
  const description = field(front.fields, 'description');
  return offset >= front.block.end || (!!description && contains(description.span, offset));
}

/** The line before the slash, and after the name. */
function around(text: string, span: Span): { before: string; after: string } {
  const line = lineAround(text, span.start);
  return {
    before: text.slice(Math.max(line.start, span.start - 200), span.start - 1),
    after: text.slice(span.end, Math.min(line.end, span.end + 200)),
  };
}

function mayBeCall(file: Text, { name, span }: Mention): boolean {
  const { markdown, context } = file;
  if (!isInText(file, span.start)) return false;
  const { before, after } = around(file.text, span);
  const isGlob = /`\*+$/.test(before) || (before.endsWith('*') && !after.includes('*'));
  if (isGlob || SAYS_PLACE_BEFORE.test(before) || SAYS_PLACE_AFTER.test(after)) return false;
  if (span.start < file.front.bodyStart || markdown.isProse(span.start)) return true;
  // In code, a call is the first word. Any later one is an argument, such as a path.
  if (!markdown.isInCodeBlock(span.start)) return before.endsWith('`');
  // A line of its own may also be from a .gitignore.
  return /^[\s>]*$/.test(before) && !context.files.exists(childPath(context.folder, name));
}

/** "Run /api" calls, and "Proxy /api" does not. A name of one word needs a sign of a call, as many paths are such words. */
function isSurelyCall({ text, context }: Text, { name, span }: Mention): boolean {
  const line = around(text, span);
  const before = line.before.replace(/[`"'*“‘[]/g, '').replace(EARLIER_CALLS, '');
  const after = line.after.replace(/[`"'*”’\]]/g, '');
  if (SAYS_CALL_AFTER.test(after)) return true;
  const sentence = `${before.replace(/^.*(?:[.!?] |\|)/, '')} ${after.replace(/(?:[.!?] |\|| [-–—] ).*/, '')}`;
  if (SAYS_CALL_BEFORE.test(before)) return true;
  if (ABOUT_PLACES.test(sentence) || context.files.exists(childPath(context.folder, name))) return false;
  const isOtherLanguage = /[^\p{Script=Latin}\P{L}]|[À-ɏḀ-ỿ]/u.test(sentence);
  return /[-:]/.test(name) || isOtherLanguage || OPENS_CLAUSE.test(before) || LEADS_TO_CALL.test(before);
}
