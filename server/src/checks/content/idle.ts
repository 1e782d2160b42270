// Text that loads, and does nothing.
import { CAPACITY } from '../../base/capacity';
import { replace } from '../../base/change';
import { groupBy } from '../../base/memo';
import { childPath, isWithin, nameOf, parentOf, relativePath, resolvePath, stemOf } from '../../base/paths';
import { lineAround, spanAt, textIn } from '../../base/span';
import { quote, squash } from '../../base/words';
import { locate } from '../../model/context';
import { flagField, nameByPlace, textField } from '../../model/fields';
import type { MarkdownFile } from '../../model/file';
import { mentionedPathOf } from '../../model/rule-text';
import { BODY_VARIABLES, MANUAL_ONLY_KEY } from '../../other-hosts/skills';
import { FOLDERS } from '../../platform/kinds';
import { CONTEXT_FILES, isSkillFile } from '../../platform/layout';
import { valueSpanOf } from '../../syntax/node';
import { isGitIgnored } from '../../workspace/git-ignore';
import { editFix, fileCheck } from '../check';
import { RULE_LIKE } from '../kinds';
import { chosenHosts } from '../skill/portable/chosen';
import { inPlaceOf } from '../skill/portable/content';
import { IS_EXAMPLE, workspaceFolders } from './links';

const RULE = '---\ntrigger: always_on\n---\n';
const SKILL = '---\nname: tidy\ndescription: Sorts imports. Use before a commit.\n---\n';
const GUIDE = { 'docs/guide.md': 'Indent with tabs.\n' };

const matchesInBody = ({ text, front }: MarkdownFile, pattern: RegExp): RegExpExecArray[] =>
  [...text.matchAll(pattern)].filter(({ index }) => index >= front.bodyStart).slice(0, CAPACITY.links);

/** Inside a sentence, `@path` is as likely a pointer, which is how Antigravity takes it. */
const IMPORT_LINE = /(?<=^[ \t]{0,3})@([^\s@[\]()]{1,999}\.(?:md|mdc|txt))(?=[ \t]*\r?$)/gm;

/** An include would then load the text twice. */
function isBroughtInElsewhere({ context, path, source }: MarkdownFile, written: string, target: string): boolean {
  const [first = '', second] = CONTEXT_FILES;
  const twin = nameOf(path) === second ? context.files.read(childPath(parentOf(path), first)).text : undefined;
  const isContextFile = CONTEXT_FILES.includes(nameOf(target)) && isWithin(parentOf(target), path);
  return isContextFile || parentOf(target) === childPath(source.root, FOLDERS.rule) || !!twin?.includes(written);
}

const bareImport = fileCheck({
  id: 'rule/bare-import',
  cause: 'has an import that adds nothing',
  severity: 'info',
  on: RULE_LIKE,
  summary: 'A line holds only `@path`, which Claude Code and Gemini CLI replace with that file’s text.',
  why: 'Antigravity gives the model only the path, which it may never open.',
  evidence: 'runtime',
  bad: { '.agents/rules/style.md': `${RULE}«@../../docs/guide.md»\n`, ...GUIDE },
  good: { '.agents/rules/style.md': `${RULE}@[guide](../../docs/guide.md)\n`, ...GUIDE },
  run(file, report) {
    const { context, path, markdown } = file;
    for (const { 0: whole, 1: written = '', index } of matchesInBody(file, IMPORT_LINE)) {
      const target = written.startsWith('~/')
        ? locate(context, parentOf(path), written)
        : mentionedPathOf(file, written);
      if (!target || context.files.kind(target) !== 'file' || !markdown.isProse(index)) continue;
      if (isBroughtInElsewhere(file, written, target)) continue;
      const name = isSkillFile(nameOf(target)) ? nameOf(parentOf(target)) : stemOf(target);
      const include = `@[${name}](${written.startsWith('~/') ? written : relativePath(parentOf(path), target)})`;
      const span = spanAt(index, whole.length);
      report(
        span,
        `Antigravity gives the model only this path, and not the file’s text. To bring that in, write ${quote(include)}.`,
        [editFix(file, 'choice', 'Include the file', () => replace(span, include))],
      );
    }
  },
});

const RESOURCE = /`(?:\.\/)?((resources|references|scripts|assets|templates|examples)\/[\w./-]{1,200}\.[a-z]\w{0,7})`/g;
/** The other folders are common in projects too, so they count only in a skill that has them. */
const SKILLS_OWN = ['resources', 'references'];
const SENDS_TO_READ = /\b(?:open|read|see|refer|consult|load|check|use|run|follow)\b/i;
const IS_TO_BE_MADE =
  /\b(?:creat|writ|sav|generat|produc|output|add)\w*\b|\be\.g\.|\b(?:for example|such as|like)\b|\bskill\b|\bif\b.*\b(?:exists?|present|available|provides|has|contains)\b/i;

/** Whether the line tells the agent to read the file at `offset`, or lists it as one of the skill's. */
function sendsToRead(text: string, offset: number): boolean {
  const line = lineAround(text, offset);
  const [words = '', before = ''] = [line, { ...line, end: offset }].map((part) =>
    textIn(text, part).replace(/`[^`]*`/g, ''),
  );
  const isQuoted = before.split('"').length % 2 === 0;
  return !isQuoted && !IS_TO_BE_MADE.test(words) && (SENDS_TO_READ.test(words) || /(?:^\s*[-*]|\|) \**$/.test(before));
}

const missingResource = fileCheck({
  id: 'skill/missing-resource',
  cause: 'names a missing resource',
  severity: 'warning',
  on: ['skill'],
  summary: 'A skill sends the agent to one of its own files, named in a code span, that does not exist.',
  why: 'The agent looks for it, and goes on without what it should hold.',
  evidence: 'skillSpecification',
  bad: `${SKILL}For the details, open \`«resources/playbook.md»\`.\n`,
  good: {
    '.agents/skills/tidy/SKILL.md': `${SKILL}For the details, open \`resources/playbook.md\`.\n`,
    '.agents/skills/tidy/resources/playbook.md': 'Sort by path.\n',
  },
  run(file, report) {
    const { context, path, text, markdown } = file;
    const { files } = context;
    const seen = new Set<string>();
    for (const { 0: whole, 1: written = '', 2: folder = '', index } of matchesInBody(file, RESOURCE)) {
      const target = resolvePath(parentOf(path), written);
      if (seen.has(written) || files.exists(target) || IS_EXAMPLE.test(written)) continue;
      const isOwn = SKILLS_OWN.includes(folder) || files.exists(childPath(parentOf(path), folder));
      // As the label of a link, it is that link's business.
      if (!isOwn || text[index - 1] === '[' || !sendsToRead(text, index)) continue;
      const isElsewhere = workspaceFolders(file).some((other) => files.exists(resolvePath(other, written)));
      if (isElsewhere || isGitIgnored(files, context.repository(), target) || !markdown.isProse(index)) continue;
      report(
        spanAt(index + whole.indexOf(written), written.length),
        `${quote(written)} is not in this skill’s folder, so the agent cannot open it. Add the file, or take out the mention.`,
      );
      seen.add(written);
    }
  },
});

const literalVariable = fileCheck({
  id: 'skill/literal-variable',
  cause: 'has a variable that stays literal',
  severity: 'info',
  on: ['skill', 'workflow'],
  summary:
    'A skill or a workflow has `$ARGUMENTS` or `${CLAUDE_SKILL_DIR}`, which only Claude Code replaces. The first is a hint, as the model still sees what the user typed.',
  why: 'The model reads the variable itself, and a shell makes an empty text of it.',
  evidence: 'runtime',
  bad: `${SKILL}Run \`node «\${CLAUDE_SKILL_DIR}»/sort.js\`.\n`,
  good: `${SKILL}Run sort.js, in this skill’s folder, with node.\n`,
  run(file, report) {
    // Then `portable/body-syntax` speaks for all hosts.
    if (file.source.misplaced || (file.kind === 'skill' && chosenHosts(file.context).length > 0)) return;
    for (const [written, [{ index }]] of groupBy(matchesInBody(file, BODY_VARIABLES), ([name]) => name))
      report(
        spanAt(index, written.length),
        `Only Claude Code replaces ${quote(written)}; in Antigravity it stays as it is. ${inPlaceOf(written)}`,
        { severity: written.includes('DIR') ? undefined : 'hint' },
      );
  },
});

const SAYS_WHEN =
  /\b(?:when|whenever|if|before|after|during|while|use[ds]?|using|trigger\w*|invoke\w*|activate\w*|for|to|on)\b/i;
/** A longer one names enough to be picked by. */
const FEW_WORDS = 4;

const withoutWhen = fileCheck({
  id: 'skill/vague-description',
  cause: 'has a vague description',
  severity: 'hint',
  on: ['skill'],
  summary: 'A short description adds next to nothing to the skill’s name, and never says when to use it.',
  why: 'The description is all that the model has to pick the skill by.',
  evidence: 'skills',
  bad: '---\nname: tidy\ndescription: «The tidy skill.»\n---\nSort them.\n',
  good: `${SKILL}Sort them.\n`,
  run(file, report) {
    const description = textField(file, 'description') ?? '';
    // The words that say when are English, and other scripts need fewer words.
    if (!/^[ -~]{1,120}$/.test(description) || SAYS_WHEN.test(description) || flagField(file, MANUAL_ONLY_KEY)) return;
    const known = squash(`${textField(file, 'name') ?? ''}${nameByPlace(file.source)}`);
    const words = (description.toLowerCase().match(/\w+/g) ?? []).filter(
      (word) => !/^(?:the|an?|and|of|skill)$/.test(word),
    );
    const added = words.filter((word) => !known.includes(word));
    if (added.length === 0 || (added.length < FEW_WORDS && words.length <= FEW_WORDS))
      report(
        valueSpanOf(file.fields, 'description'),
        'This says little more than the name, and the model picks a skill by its description alone. Say what it does, and when to use it.',
      );
  },
});

export const IDLE_TEXT_CHECKS = [bareImport, missingResource, literalVariable, withoutWhen];
