// Fields that Antigravity reads otherwise than they were meant.
import { replace } from '../../base/change';
import { lineAround, type Span, spanAt, textIn } from '../../base/span';
import { capitalize, meantAs, quote } from '../../base/words';
import { SCHEMAS } from '../../formats/schemas';
import { BOOLEAN_WORDS, isBooleanWord, nameByPlace } from '../../model/fields';
import { type MarkdownFile, readerOf } from '../../model/file';
import { FRONTMATTER_KINDS } from '../../model/source';
import { lacks, SINCE } from '../../platform/builds';
import { GLOB_KEYS } from '../../platform/rules';
import { ICON_KEYS, SKILL_FLAGS, UNREAD_SKILL_KEYS } from '../../platform/schemas/frontmatter';
import { keysOf } from '../../platform/schemas/schema';
import { removeField, replaceField } from '../../syntax/frontmatter-edit';
import { type Entry, entryOf, field, isCollection, isSet, stringOf, stringsOf } from '../../syntax/node';
import { type Mismatch, validate } from '../../syntax/validate';
import { type Details, editFix, fieldFix, fileCheck, type Fix, type Fixes } from '../check';
import { openingLine } from './block';
import { quoted } from './repair';

type WithFrontmatter = MarkdownFile<(typeof FRONTMATTER_KINDS)[number]>;

/** The field that is a typo for `key`, where `key` itself is absent. */
export const misspellingOf = ({ fields, kind }: WithFrontmatter, key: string): Entry | undefined =>
  entryOf(fields, key)
    ? undefined
    : fields?.entries.find((entry) => meantAs(entry.key, [key]) && !keysOf(SCHEMAS[kind]).includes(entry.key));

/** The end of an unquoted description, which YAML takes for a comment. */
function commentInDescription({ text, fields, front }: MarkdownFile): { comment: Span; whole: Span } | undefined {
  const entry = entryOf(fields, 'description');
  if (!entry || front.colonInDescription || /["'>|[{]/.test(text.charAt(entry.node.span.start))) return undefined;
  const end = entry.node.type === 'null' ? entry.keySpan.end + 1 : entry.node.span.end;
  const rest = text.slice(end, lineAround(text, end).end).trimEnd();
  const at = rest.search(/(?<=^[ \t]+)#/);
  const isRemark = /[.!?]/.test(text.charAt(end - 1)) || entry.node.type === 'null';
  if (at < 0 || (isRemark && /^#\s/.test(rest.slice(at)))) return undefined;
  const comment = { start: end + at, end: end + rest.length };
  return {
    comment,
    whole: {
      start: Math.min(comment.start, entry.node.type === 'null' ? comment.start : entry.node.span.start),
      end: comment.end,
    },
  };
}

/** An item without a name goes by its place, and to give it another one renames it. */
const safetyOfName = ({ source }: MarkdownFile, name: string): Fix['safety'] =>
  name === nameByPlace(source) ? 'safe' : 'unsafe';

/** Reports a needed field that is absent, empty or misspelt. */
export function reportAbsent(
  file: WithFrontmatter,
  report: (span: Span, message: string, fixes: Fixes) => void,
  key: string,
  consequence: string,
  remedy: string,
  draft?: string,
): void {
  const { fields, front } = file;
  if (isSet(field(fields, key)) || (key === 'description' && commentInDescription(file))) return;
  const typo = misspellingOf(file, key);
  if (typo)
    return report(
      typo.keySpan,
      `Antigravity does not know the key ${quote(typo.key)}, so ${consequence}. Write "${key}".`,
      [editFix(file, 'safe', `Rename it to ${key}`, () => replace(typo.keySpan, key))],
    );
  const value = draft ?? (key === 'description' ? openingLine(file) : undefined);
  report(
    entryOf(fields, key)?.keySpan ?? spanAt(front.block.start),
    `This ${file.kind} has no "${key}", so ${consequence}. ${remedy}`,
    [
      !!value &&
        fieldFix(
          file,
          draft ? safetyOfName(file, draft) : 'choice',
          draft ? `Add "${key}: ${value}"` : 'Use the opening line as the description',
          { [key]: value },
        ),
    ],
  );
}

const cutByHash = fileCheck({
  id: 'frontmatter/cut-by-hash',
  cause: 'is cut short by #',
  severity: 'warning',
  on: FRONTMATTER_KINDS,
  summary: 'An unquoted description holds a space and a `#`.',
  why: 'YAML takes the rest of the line for a comment, so the model sees only the start.',
  evidence: 'runtime',
  bad: '---\nname: tidy\ndescription: Closes reports such as «#12 after a clean-up.»\n---\nSort them.\n',
  good: '---\nname: tidy\ndescription: "Closes reports such as #12 after a clean-up."\n---\nSort them.\n',
  run(file, report) {
    const cut = commentInDescription(file);
    if (!cut) return;
    const mayBeComment = /^#\s/.test(textIn(file.text, cut.comment));
    report(
      cut.comment,
      'YAML takes this for a comment, so the model sees the description without it. Put the description in quotes.',
      [
        editFix(file, mayBeComment ? 'unsafe' : 'safe', 'Quote the description', () =>
          replace(cut.whole, quoted(textIn(file.text, cut.whole))),
        ),
      ],
    );
  },
});

/** Optional keys that change behaviour. A typo in a needed key is reported by the check for that key. */
const SWITCH_KEYS = {
  skill: SKILL_FLAGS,
  agent: keysOf(SCHEMAS.agent).filter((key) => SCHEMAS.agent.properties?.[key]?.default !== undefined),
};

const misspeltKey = fileCheck({
  id: 'frontmatter/misspelt-key',
  cause: 'has a misspelt key',
  severity: 'warning',
  on: ['skill', 'agent'],
  summary: 'A key is a typo for one that Antigravity knows. Keys of other tools are fine.',
  why: 'Antigravity ignores it, so the default applies.',
  evidence: 'skills',
  bad: '---\nname: tidy\ndescription: Sorts imports.\n«disable_model_invocation»: true\n---\nSort them.\n',
  good: '---\nname: tidy\ndescription: Sorts imports.\ndisable-model-invocation: true\n---\nSort them.\n',
  run(file, report) {
    const keys = SWITCH_KEYS[file.kind];
    // Two letters and two hyphens may be missing.
    const shortest = Math.min(...keys.map(({ length }) => length)) - 4;
    for (const { key, keySpan, node } of file.fields?.entries ?? []) {
      const meant = key.length >= shortest && node.type !== 'array' && !keys.includes(key) && meantAs(key, keys);
      if (!meant || entryOf(file.fields, meant) || key === 'mode') continue;
      report(keySpan, `Antigravity does not know the key ${quote(key)}, so it has no effect. Write "${meant}".`, [
        editFix(file, file.kind === 'agent' ? 'choice' : 'safe', `Rename it to ${meant}`, () =>
          replace(keySpan, meant),
        ),
      ]);
    }
  },
});

/** Values of a type that Antigravity's reader cannot turn into the expected one. */
function mistypedFields({ kind, front, context }: WithFrontmatter): Mismatch[] {
  const isReadAnyway = ({ node, allowed }: Mismatch): boolean =>
    allowed.includes('string') ? !isCollection(node) : allowed.includes('boolean') && isBooleanWord(node);
  const isRead = ({ path }: Mismatch): boolean =>
    !OWN_CHECKS.includes(path[0] ?? '') &&
    !(ICON_KEYS.includes(path[1] ?? '') && lacks(context.build(), SINCE.typedSkillIcon));
  return (front.taken ? validate(kind, front.taken) : []).filter(
    (mismatch) =>
      isRead(mismatch) && (mismatch.fault === 'type' ? !isReadAnyway(mismatch) : mismatch.fault === 'value'),
  );
}

/** Fields whose problems have checks of their own, which know the consequence. */
const OWN_CHECKS = ['trigger', ...GLOB_KEYS, 'tools', 'model'];

function retypingFix(file: WithFrontmatter, { node, entry, allowed }: Mismatch): Fix | undefined {
  const { text } = file;
  if (entry?.node !== node) return undefined;
  if (!isSet(node) || (node.type === 'object' && node.entries.length === 0))
    return editFix(file, 'safe', 'Remove the empty field', () => removeField(text, entry));
  const write = (title: string, value: string | boolean): Fix =>
    editFix(file, 'safe', title, () => replaceField(text, entry, entry.key, value));
  const written = textIn(text, node.span);
  const word = stringOf(node) ?? '';
  if (allowed.includes('boolean')) {
    const meant = [true, false].find((value) => BOOLEAN_WORDS[`${value}`].test(word));
    return meant === undefined ? undefined : write(`Write it as ${meant}`, meant);
  }
  if (!allowed.includes('string')) return undefined;
  if (/^[[{]/.test(written))
    return editFix(file, 'safe', 'Write it as text', () => replace(node.span, quoted(written)));
  const isListOfTexts = node.items.length > 0 && stringsOf(node).length === node.items.length;
  return isListOfTexts && entry.key !== 'name'
    ? write('Join the items into one text', stringsOf(node).join(' '))
    : undefined;
}

const fieldType = fileCheck({
  id: 'frontmatter/field-type',
  cause: 'has a mistyped field',
  severity: 'error',
  on: FRONTMATTER_KINDS,
  drops: 'file',
  summary:
    'A field has the wrong type, such as a description in square brackets, which YAML reads as a list, or a flag in quotes.',
  why: 'Antigravity drops a skill or a rule for that. For an agent or a workflow it is not known, so there this is a warning.',
  evidence: 'runtime',
  bad: '---\nname: tidy\n«description»: [Sorts imports]\n---\nSort them.\n',
  good: '---\nname: tidy\ndescription: "[Sorts imports]"\n---\nSort them.\n',
  run(file, report) {
    const { kind } = file;
    for (const mismatch of mistypedFields(file)) {
      const { path, span, words, node } = mismatch;
      const fix = file.fields && retypingFix(file, mismatch);
      const say = (consequence: string, details: Details): void =>
        report(span, `${capitalize(words)}, so ${consequence}. Correct the value.`, details);
      if (UNREAD_SKILL_KEYS.includes(path[0] ?? '')) {
        if (isSet(node))
          say('other tools may reject this skill', { severity: 'info', fixes: [fix && { ...fix, safety: 'choice' }] });
      } else if (readerOf(kind) !== 'other') say(`Antigravity drops this ${kind}`, { fixes: [fix] });
      else if (isSet(node))
        say(`Antigravity may ignore it or drop this ${kind}`, { severity: 'warning', fixes: [fix] });
    }
  },
});

export const FIELD_CHECKS = [cutByHash, misspeltKey, fieldType];
