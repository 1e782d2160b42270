// What is typed in Markdown text and in comments.
import { label } from '../../base/markdown';
import { parentOf } from '../../base/paths';
import { redactProse } from '../../base/redact';
import { lineAround, type Span } from '../../base/span';
import { matchOf } from '../../base/words';
import type { ConfigFile, MarkdownFile } from '../../model/file';
import { SUPPRESSION_WORD } from '../../model/suppressions';
import { TURBO_MARKS } from '../../platform/rules';
import type { Project } from '../../project/project';
import { callablesOf, isInText, SLASH } from '../../references/calls';
import type { Configuration } from '../../resolve/configuration';
import { describeItem } from '../describe';
import { frontmatterBlocks } from './blocks';
import { type Completion, narrowed, type Suggestion } from './completion';
import { layOut, literal, numberStops, stop } from './snippet';
import { checkWords, pathOffer } from './words';

const IN_SUPPRESSION = new RegExp(String.raw`^\s*(?:#|<!--)\s*${SUPPRESSION_WORD}(?:-next-line)?\s[\w\s,/-]*$`);
const SLASH_TYPED = new RegExp(String.raw`${SLASH}([\w:-]*)$`);

const lineUpTo = (text: string, offset: number): string =>
  text.slice(Math.max(lineAround(text, offset).start, offset - 500), offset);

/** The word around the caret, of which `typed` characters come before it. */
const wordAt = (text: string, offset: number, typed: number): Span => ({
  start: offset - typed,
  end: offset + matchOf(/^(?:[.-]?\w)*/, text.slice(offset, offset + 200)).length,
});

const inPlaceOf = (span: Span, words: readonly Suggestion[]): Completion[] =>
  words.map((word) => ({ kind: 'value', ...word, span, snippet: literal(word.text ?? word.label) }));

export function completeSuppression(project: Project, { text }: ConfigFile, offset: number): Completion[] | undefined {
  const before = lineUpTo(text, offset);
  if (!IN_SUPPRESSION.test(before)) return undefined;
  const named = before.split(/[\s,]+/);
  const typed = named.pop()!;
  const words = checkWords(project).filter((word) => !named.includes(word.label));
  return inPlaceOf(wordAt(text, offset, typed.length), words);
}

/** On the first line of a file that has none yet. */
export function completeFrontmatter(file: MarkdownFile, offset: number): Completion[] | undefined {
  const { text, front } = file;
  const line = lineAround(text, 0);
  const typed = text.slice(0, line.end);
  const isAbsent = front.status === 'missing' || (front.status === 'unclosed' && !front.fields?.entries.length);
  if (offset > line.end || !isAbsent || !/^(-{0,3}|\w+)$/.test(typed)) return undefined;
  return frontmatterBlocks(file).map(({ label, documentation, fields }) => ({
    label,
    documentation,
    kind: 'block',
    detail: 'frontmatter',
    span: line,
    filter: typed.startsWith('-') ? `--- ${label}` : label,
    snippet: numberStops(`---\n${layOut(fields, 'yaml')}\n---\n${stop()}`),
  }));
}

export function completeText(
  project: Project,
  file: MarkdownFile,
  offset: number,
  recent?: Configuration,
): Completion[] | undefined {
  const { text, context, path } = file;
  if (!isInText(file, offset)) return undefined;
  const before = lineUpTo(text, offset);

  const included = /@\[[^\]]*\]\(([^()]*)$/.exec(before)?.[1];
  if (included !== undefined) {
    const { replaces, words } = pathOffer(context, [parentOf(path)], included, path);
    return inPlaceOf(wordAt(text, offset, replaces), words);
  }

  const mark = file.kind === 'workflow' ? /^\s*(\/\/[ \w-]*)$/.exec(before)?.[1] : undefined;
  if (mark) {
    const marks = Object.entries(TURBO_MARKS).map(([label, documentation]) => ({ label, documentation }));
    return inPlaceOf(wordAt(text, offset, mark.length), marks);
  }

  const typed = SLASH_TYPED.exec(before)?.[1];
  if (typed === undefined) return undefined;
  const commands = callablesOf(project, recent);
  const callable = [...commands.values()].filter((item) => item.status === 'active' && item.path !== path);
  const words = narrowed(
    callable.map(({ name }) => name),
    typed,
  ).map((name): Suggestion => {
    const item = commands.get(name)!;
    return {
      label: `/${label(redactProse(name))}`,
      kind: 'command',
      detail: item.kind,
      documentation: describeItem(context, item),
    };
  });
  return inPlaceOf(wordAt(text, offset, typed.length + 1), words);
}
