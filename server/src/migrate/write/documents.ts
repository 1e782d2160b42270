// Skills, rules, agents and instructions.
import { childPath, nameOf, parentOf, resolvePath, stemOf } from '../../base/paths';
import { byteLength } from '../../base/size';
import { inLineEndsOf } from '../../base/span';
import { count, formatNumber, kebabCase, quote } from '../../base/words';
import { includesIn } from '../../model/includes';
import { CONTEXT_FILES } from '../../platform/layout';
import { LIMITS } from '../../platform/limits';
import { relocated } from '../../references/relocated';
import { parseFrontmatter } from '../../syntax/frontmatter';
import { CannotMigrate, type DocumentContent, type ItemContent, type SourceItem } from '../model';
import { ALWAYS_ON, includeOf, rulePath } from '../read/rules';
import { leadsOffLimits } from '../source-files';
import { contextFileOf } from '../sync/piece';
import { partsOf } from './fit';
import type { Output } from './output';

const CONTINUED = 'SKILL.continued.md';
/** Room for frontmatter and the like. */
const SPARE = 500;

/** It gives the files that it wrote, or found written: the main one first. */
export function writeDocument(output: Output, sourceItem: SourceItem, content: DocumentContent): string[] {
  const { files } = output.before.context;
  const { as, to, bundle } = content;
  const text = relocated(files, content.text, sourceItem.path, to, bundle);
  if (text !== content.text) sourceItem.changes.push('Its links are adjusted to the new place.');
  const { bodyStart } = parseFrontmatter(text);
  const [front, body] = [text.slice(0, bodyStart), text.slice(bodyStart)];
  const texts = new Map([[to, text]]);
  if (as === 'rule') {
    const parts = partsOf(files, to, body, LIMITS.ruleBytes - byteLength(front), LIMITS.characters - SPARE);
    parts.forEach((part, at) =>
      texts.set(at ? childPath(parentOf(to), `${stemOf(to)}-${at + 1}.md`) : to, front + part),
    );
    if (parts.length > 1)
      sourceItem.changes.push(
        `It is split into ${count(parts.length, 'rule')}, as one is cut at ${formatNumber(LIMITS.ruleBytes)} bytes.`,
      );
  }
  if (as === 'skill' && byteLength(body) > LIMITS.skillBodyBytes) {
    const [head = ''] = partsOf(files, to, body, 0, LIMITS.skillBodyBytes - SPARE);
    const pointer = `\nThese instructions go on in [${CONTINUED}](${CONTINUED}). Read it before you start.\n`;
    texts.set(to, front + head + inLineEndsOf(text, pointer));
    texts.set(childPath(parentOf(to), CONTINUED), body.slice(body.indexOf(head) + head.length));
    sourceItem.changes.push(
      `Its end is in ${quote(CONTINUED)}, as a skill is cut at ${formatNumber(LIMITS.skillBodyBytes)} bytes.`,
    );
  }
  const written = [...texts].flatMap(([path, part]) => output.create(path, part, sourceItem.path));
  const copied = bundle ? output.copy(bundle, parentOf(to), sourceItem, sourceItem.path) : { steps: [], secret: [] };
  const places = as === 'skill' ? [parentOf(to)] : [...texts.keys()];
  output.write(sourceItem, [...written, ...copied.steps], places, text, copied.secret);
  return [to, ...places];
}

const OLD_COPY =
  'Bring over what differs. If no other tool reads that copy, delete it: the next migration replaces it.';

/** A line without its link targets, which differ from place to place. */
const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.replace(/\]\([^)]*\)/g, ']').trim())
    .filter(Boolean);

/** Whether `lines` stand among `others` in their own order. */
function standIn(lines: readonly string[], others: readonly string[]): boolean {
  let at = 0;
  for (const other of others) if (other === lines[at]) at++;
  return at === lines.length;
}

/** As a rule that includes it; else into AGENTS.md if that is free, or a rule. Rules add up, so nothing of the user's is edited. */
export function writeContext(
  output: Output,
  sourceItem: SourceItem,
  { text, include }: ItemContent & { form: 'context' },
): string[] {
  const { base, root, context } = output.before;
  const { files } = output;
  const agents = contextFileOf(output.before);
  const loaded = CONTEXT_FILES.map((name) => childPath(parentOf(agents), name));
  const lines = linesOf(text);
  for (const path of loaded.filter((path) => files.exists(path) && !leadsOffLimits(output.after, path))) {
    const there = linesOf(files.read(path).text ?? '');
    const isIncluded = includesIn(files.read(path).text ?? '').some(
      ({ target }) => resolvePath(parentOf(path), target) === sourceItem.path,
    );
    if (isIncluded || standIn(lines, there)) return [path];
    const known = new Set(there);
    const missing = lines.filter((line) => !known.has(line)).length;
    const likeness = missing > 0 ? `all but ${count(missing, 'line')} of it already` : 'its lines in another order';
    if (missing < lines.length / 5) throw new CannotMigrate(`${output.show(path)} has ${likeness}.`, OLD_COPY);
    const own = new Set(lines);
    if (there.filter((line) => !own.has(line)).length < there.length / 5)
      throw new CannotMigrate(`${output.show(path)} is an older or a shorter copy of it.`, OLD_COPY);
  }
  if (lines.length === 0) throw new CannotMigrate('It is empty.', 'Delete it.');
  const rule = rulePath(
    root,
    kebabCase(sourceItem.path.slice(base.length).replace(/\.md$/, '')) || nameOf(sourceItem.path),
  );
  // A copy that is in its place already is taken over as it is.
  const reference = include && `${ALWAYS_ON}${includeOf(rule, include)}\n`;
  if (reference && (files.read(rule).text ?? reference).replaceAll('\r\n', '\n') === reference) {
    sourceItem.changes.push('An always-on rule includes it, so both tools read the one text. Keep the file.');
    output.write(sourceItem, output.create(rule, reference, sourceItem.path), [rule], reference);
    return [rule];
  }
  const moved = relocated(context.files, text, sourceItem.path, agents);
  const fits = partsOf(files, agents, moved, LIMITS.ruleBytes, LIMITS.characters).length === 1;
  if (fits && !files.kind(agents) && !files.kind(rule) && !output.secrecyOf(sourceItem.path, text)) {
    output.apply(output.create(agents, moved, sourceItem.path));
    return [agents];
  }
  sourceItem.changes.push('It is now an always-on rule.');
  const ruleText = inLineEndsOf(text, ALWAYS_ON) + text;
  return writeDocument(output, sourceItem, { form: 'document', as: 'rule', to: rule, text: ruleText });
}
