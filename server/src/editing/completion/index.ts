import { lineAround, type Span, spanAt } from '../../base/span';
import { matchOf } from '../../base/words';
import { type ConfigFile, isJsonFile, isMarkdownFile, type MarkdownFile } from '../../model/file';
import { SUPPRESSION_WORD } from '../../model/suppressions';
import type { Project } from '../../project/project';
import type { Configuration } from '../../resolve/configuration';
import { type Caret, jsonCaret, yamlCaret } from './caret';
import type { Completion } from './completion';
import { completeData } from './in-data';
import { completeFrontmatter, completeSuppression, completeText } from './in-text';

/** In the order in which to show them. */
export function completionsAt(
  project: Project,
  file: ConfigFile,
  offset: number,
  recent?: Configuration,
): Completion[] {
  const { text } = file;
  const inData = (caret: Caret | undefined): Completion[] => (caret ? completeData(project, file, caret) : []);
  if (isJsonFile(file)) return inData(jsonCaret(text, file.json.root, offset));
  const suppressions = completeSuppression(project, file, offset);
  if (suppressions) return suppressions;
  if (!isMarkdownFile(file))
    return file.kind === 'hook-tests' ? inData(yamlCaret(text, spanAt(0, text.length), offset)) : [];
  const yaml = frontmatterAround(file, offset);
  if (!yaml) return completeFrontmatter(file, offset) ?? completeText(project, file, offset, recent) ?? [];
  const completions = inData(yamlCaret(text, yaml, offset));
  return completions.length > 0 ? completions : (completeText(project, file, offset, recent) ?? []);
}

/** An unclosed block takes in the line after its fields, where the next one is being typed. */
function frontmatterAround({ text, front: { status, yaml } }: MarkdownFile, offset: number): Span | undefined {
  const line = lineAround(text, offset);
  if (status === 'missing' || offset < yaml.start || line.start < yaml.start) return undefined;
  if (status !== 'unclosed') return offset < yaml.end ? yaml : undefined;
  return line.start <= yaml.end ? { start: yaml.start, end: Math.max(yaml.end, line.end) } : undefined;
}

/** After a colon, a dash or the start of a suppression. After any other space a list would only be in the way. */
export function isInvitingSpace(text: string, offset: number): boolean {
  const word = matchOf(/\S*$/, text.slice(Math.max(0, offset - 40), offset - 1));
  return /[:-]$/.test(word) || word.includes(SUPPRESSION_WORD);
}
