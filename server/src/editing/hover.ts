import { CAPACITY } from '../base/capacity';
import { code, paragraphs } from '../base/markdown';
import { parentOf } from '../base/paths';
import { contains, lineAround, narrow, type Span, textIn } from '../base/span';
import { joinWords } from '../base/words';
import { dataOf, schemaOf, type Spot, spotAt } from '../model/data';
import { type ConfigFile, isMarkdownFile, type MarkdownFile } from '../model/file';
import { meaningOf } from '../model/meaning';
import { SUPPRESSION_WORD, suppressionsIn } from '../model/suppressions';
import { hostsHonouring } from '../other-hosts/skills';
import { TURBO_MARKS } from '../platform/rules';
import type { Project } from '../project/project';
import { callablesOf, mentionsIn } from '../references/calls';
import type { Configuration } from '../resolve/configuration';
import { splitGlobs } from '../syntax/globs';
import { stringOf } from '../syntax/node';
import { checksOf, describeCheck, describeChoice, describeItem, describeSchema, describeTool } from './describe';
import { describeGlob, describeMatcher, describeSchedule } from './hover-patterns';

export interface Hover {
  readonly span: Span;
  readonly markdown: string;
}

const hover = (span: Span, markdown: string | undefined): Hover | undefined =>
  markdown ? { span, markdown } : undefined;

export function hoverAt(
  project: Project,
  file: ConfigFile,
  offset: number,
  { recent, now = new Date() }: { recent?: Configuration; now?: Date } = {},
): Hover | undefined {
  const spot = spotAt(dataOf(file), offset);
  return (
    onSuppression(project, file, offset) ??
    (isMarkdownFile(file) ? (onTurboMark(file, offset) ?? onSlashName(project, file, offset, recent)) : undefined) ??
    (spot?.keySpan ? hover(spot.keySpan, describeKey(project, file, spot)) : spot && onValue(file, spot, offset, now))
  );
}

function aboutCheck(project: Project, id: string): string | undefined {
  const check = checksOf(project).find((each) => each.id === id);
  return check && describeCheck(check);
}

function onSuppression(project: Project, file: ConfigFile, offset: number): Hover | undefined {
  if (!textIn(file.text, lineAround(file.text, offset)).includes(SUPPRESSION_WORD)) return undefined;
  const suppression = suppressionsIn(file).find(({ span }) => contains(span, offset));
  return suppression && hover(suppression.span, aboutCheck(project, suppression.id));
}

function onTurboMark({ kind, text }: MarkdownFile, offset: number): Hover | undefined {
  const line = lineAround(text, offset);
  const written = textIn(text, line).trim();
  const effect = Object.entries(TURBO_MARKS).find(([mark]) => mark === written.replace(/^\/\/\s*/, '// '))?.[1];
  const words = kind === 'workflow' ? effect : 'This mark acts only in a workflow. Here it is plain text.';
  return effect ? hover(narrow(text, line, written), words) : undefined;
}

function onSlashName(project: Project, file: MarkdownFile, offset: number, recent?: Configuration): Hover | undefined {
  const [mention] = mentionsIn(file, ({ span }) => contains(span, offset) || span.start === offset + 1);
  const item = mention && callablesOf(project, recent).get(mention.name);
  return item && hover(mention.span, describeItem(project.context, item));
}

function describeKey(project: Project, file: ConfigFile, { steps }: Spot): string | undefined {
  const key = String(steps.at(-1));
  const above = steps.slice(0, -1);
  if (meaningOf(file, above) === 'by-check-id') return aboutCheck(project, key);
  const schema = schemaOf(file, steps);
  const hosts = file.kind === 'skill' && above.length === 0 ? hostsHonouring(key) : [];
  return paragraphs(
    schema && describeSchema(schema),
    schemaOf(file, above)?.required?.includes(key) && 'Required.',
    hosts.length > 0 && !schema && `Antigravity ignores ${code(key)}.`,
    hosts.length > 0 && `Honoured by ${joinWords(hosts)}.`,
  );
}

function onValue(file: ConfigFile, { steps, node }: Spot, offset: number, now: Date): Hover | undefined {
  const value = stringOf(node);
  if (value === undefined || value.length > CAPACITY.patternCharacters) return undefined;
  switch (meaningOf(file, steps)) {
    case 'globs':
      return onGlob(file, node.span, value, offset);
    case 'matcher':
      return hover(node.span, describeMatcher(file.context, value));
    case 'tool':
      return hover(node.span, describeTool(value));
    case 'schedule':
      return hover(node.span, describeSchedule(value, now));
    case 'hook-command':
      return hover(
        node.span,
        `This runs in ${code(file.context.show(parentOf(file.path)))}, so relative paths start there.`,
      );
    default: {
      const schema = schemaOf(file, steps);
      return hover(node.span, schema && describeChoice(schema, value));
    }
  }
}

function onGlob({ context, text }: ConfigFile, whole: Span, globs: string, offset: number): Hover | undefined {
  let skip = 0;
  const patterns = splitGlobs(globs).map((pattern) => {
    const span = narrow(text, whole, pattern, skip);
    if (span !== whole) skip = span.end - whole.start;
    return { pattern, span };
  });
  const here = patterns.find(({ span }) => offset <= span.end) ?? patterns.at(-1);
  return here && hover(here.span, describeGlob(context, here.pattern));
}
