// Skills, rules, agents and instructions.
import { childPath, nameOf, parentOf, stemOf } from '../../base/paths';
import { byteLength } from '../../base/size';
import { inLineEndsOf } from '../../base/span';
import { count, formatNumber, kebabCase, quote } from '../../base/words';
import { CONTEXT_FILES, GLOBAL_CONTEXT_FOLDER } from '../../platform/layout';
import { LIMITS } from '../../platform/limits';
import { relocated } from '../../references/relocated';
import { parseFrontmatter } from '../../syntax/frontmatter';
import { CannotMigrate, type DocumentContent, type SourceItem } from '../model';
import { ALWAYS_ON, rulePath } from '../read/rules';
import { leadsOffLimits } from '../source-files';
import { partsOf } from './fit';
import { COMPARE, type Output } from './output';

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

/** A line without its link targets, which differ from place to place. */
const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.replace(/\]\([^)]*\)/g, ']').trim())
    .filter(Boolean);

/** Into AGENTS.md if that is free, else into a rule beside it: rules add up, so nothing of the user's is edited. */
export function writeContext(output: Output, sourceItem: SourceItem, text: string): string[] {
  const { base, root, global, context } = output.before;
  const { files } = output;
  const folder = global ? childPath(base, GLOBAL_CONTEXT_FOLDER) : base;
  const loaded = CONTEXT_FILES.map((name) => childPath(folder, name));
  const lines = linesOf(text);
  for (const path of loaded.filter((path) => files.exists(path) && !leadsOffLimits(output.after, path))) {
    const there = new Set(linesOf(files.read(path).text ?? ''));
    const missing = lines.filter((line) => !there.has(line)).length;
    if (missing === 0) return [path];
    if (missing < lines.length / 5)
      throw new CannotMigrate(`${output.show(path)} has all but ${count(missing, 'line')} of it already.`, COMPARE);
  }
  if (lines.length === 0) throw new CannotMigrate('It is empty.', 'Delete it.');
  const agents = loaded[0]!;
  const rule = rulePath(
    root,
    kebabCase(sourceItem.path.slice(base.length).replace(/\.md$/, '')) || nameOf(sourceItem.path),
  );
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
