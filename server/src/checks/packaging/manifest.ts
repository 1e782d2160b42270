// skills.json, rules.json and their like.
import { insert } from '../../base/change';
import { groupBy } from '../../base/memo';
import { childPath, nameOf, relativePath, resolvePath } from '../../base/paths';
import { lineEndOf, spanAt } from '../../base/span';
import { capitalize, meantAs, quote, quoteAll } from '../../base/words';
import { locate } from '../../model/context';
import type { JsonFile } from '../../model/file';
import {
  anchorsOf,
  filterMatches,
  itemPathOf,
  manifestEntries,
  manifestRootOf,
  readManifest,
  unendedCommentIn,
} from '../../model/manifest';
import { kindListedBy } from '../../model/source';
import { lacks, SINCE } from '../../platform/builds';
import { GLOBAL_ROOT, SKILL_FILE } from '../../platform/layout';
import { manifest } from '../../platform/schemas/packaging';
import { keysOf } from '../../platform/schemas/schema';
import { renameKey, replaceValue, wrapInObject } from '../../syntax/json-edit';
import { entryOf, field, type Node, stringNodes } from '../../syntax/node';
import { validate } from '../../syntax/validate';
import { editFix, projectCheck } from '../check';
import { checksWith } from '../constructors';
import { reportJsonSyntax, retypingFix } from '../json';

type Manifest = JsonFile<'manifest'>;

const SKIPPED = 'Antigravity skips this manifest';
const TEAM_SKILL = { 'team/tidy/SKILL.md': '---\nname: tidy\ndescription: Sorts imports.\n---\nSort them.\n' };
const entries = (entry: string): Record<string, string> => ({
  '.agents/skills.json': `{ "entries": [${entry}] }\n`,
  ...TEAM_SKILL,
});
const VALID = entries('{ "path": "team" }');

const rootOf = ({ root, json }: Manifest): Node | undefined => root && manifestRootOf(json);
const isManifest = (file: Manifest): boolean => keysOf(manifest).some((key) => entryOf(rootOf(file), key));
/** Other tools keep catalogues under the same names, but not lists of paths alone. */
const isBareList = ({ items }: Node): boolean =>
  items.length > 0 && items.every((item) => item.entries.length === 1 && field(item, 'path'));
const entriesOf = (file: Manifest) => manifestEntries(file.context, file.source, rootOf(file));

const manifestCheck = checksWith({ on: ['manifest'] });

const invalid = manifestCheck({
  id: 'manifest/invalid-json',
  cause: 'is not valid JSON',
  severity: 'error',
  summary: 'A discovery manifest is not JSON, or is a bare list of entries. Comments and trailing commas are fine.',
  why: `${SKIPPED}, and with it every item that it adds.`,
  evidence: 'runtime',
  bad: entries('{ "path": "team" «"exclude"»: [] }'),
  good: entries('{ "path": "team", "exclude": [] }'),
  run(file, report) {
    reportJsonSyntax(file, report, SKIPPED, 'unsafe');
    const { root, text, json } = file;
    const comment = root && unendedCommentIn(text, json);
    if (comment)
      report(comment, `No line end follows this comment, so ${SKIPPED}. Add one.`, [
        editFix(file, 'unsafe', 'Add a line end', () => insert(text.length, lineEndOf(text))),
      ]);
    if (root && isBareList(root))
      report(
        spanAt(root.span.start, 1),
        `The file holds a list, not an object, so ${SKIPPED}. Put the list under "entries".`,
        [editFix(file, 'unsafe', 'Put the list under "entries"', () => wrapInObject(text, root.span, 'entries'))],
      );
  },
});

const noEffect = manifestCheck({
  id: 'manifest/no-effect',
  cause: 'has no effect',
  severity: 'info',
  summary: 'A file has a manifest’s name, but none of its keys.',
  why: 'Antigravity takes nothing from it. That is fine if it is another tool’s catalogue.',
  evidence: 'discovery',
  bad: { '.agents/skills.json': '«{» "paths": ["team"] }\n', ...TEAM_SKILL },
  good: VALID,
  run(file, report) {
    const { root } = file;
    if (root && root.entries.length + root.items.length > 0 && !isManifest(file) && !isBareList(root))
      report(
        spanAt(root.span.start, 1),
        `This file has no ${quoteAll(keysOf(manifest), 'or')}, so Antigravity takes nothing from it. To add a folder, write { "entries": [{ "path": "folder" }] }.`,
      );
  },
});

const fieldType = manifestCheck({
  id: 'manifest/field-type',
  cause: 'has a mistyped field',
  severity: 'error',
  summary: 'A field has the wrong type, such as a bare string in `entries`.',
  why: `${SKIPPED}, and with it every item that it adds. An entry that only lacks its path is a warning.`,
  evidence: 'runtime',
  bad: entries('«"team"»'),
  good: VALID,
  run(file, report) {
    for (const mismatch of isManifest(file) ? validate('manifest', rootOf(file)!) : []) {
      const { node, span, words, allowed, fault } = mismatch;
      if (fault !== 'type') {
        report(span, `${capitalize(words)}, so this entry adds nothing. Add it.`, { severity: 'warning' });
        continue;
      }
      const isBarePath = node.type === 'string' && allowed.includes('object');
      report(span, `${capitalize(words)}, so ${SKIPPED}. Correct the value.`, [
        isBarePath
          ? editFix(file, 'unsafe', 'Write it as { "path": ... }', () => wrapInObject(file.text, node.span, 'path'))
          : retypingFix(file, mismatch),
      ]);
    }
  },
});

const FILTER_KEYS = ['include_only', 'exclude'];
const WILDCARD = /[*?]/;

const wildcard = manifestCheck({
  id: 'manifest/wildcard',
  cause: 'uses a wildcard',
  severity: 'error',
  summary: 'A path or a filter has a wildcard.',
  why: 'Manifests take names literally, so it matches nothing.',
  evidence: 'runtime',
  bad: entries('{ "path": "team", "exclude": [«"old-*"»] }'),
  good: entries('{ "path": "team", "exclude": ["old-tidy"] }'),
  run(file, report) {
    const holders = [rootOf(file), ...entriesOf(file).map(({ node }) => node)];
    for (const node of holders.flatMap((holder) =>
      ['path', ...FILTER_KEYS].flatMap((key) => stringNodes(field(holder, key))),
    ))
      if (isManifest(file) && WILDCARD.test(node.value as string))
        report(
          node.span,
          `Manifests have no wildcards, so ${quote(node.value as string)} matches nothing. Name each item, or a folder of them.`,
        );
  },
});

/** The right form of a path that was written from the manifest's own folder, or with backslashes. */
function meantFromRoot({ context, source }: Manifest, written: string): string | undefined {
  const [anchor] = anchorsOf(context, source);
  const path = [anchor, source.root]
    .map((folder) => resolvePath(folder, written))
    .find((each) => context.files.exists(each));
  return path && relativePath(anchor, path);
}

const missingPath = manifestCheck({
  id: 'manifest/missing-path',
  cause: 'names a missing path',
  severity: 'warning',
  summary: 'An entry’s path does not exist. It starts at the folder that holds the root, and `~` is not expanded.',
  why: 'The entry adds nothing.',
  evidence: 'runtime',
  bad: {
    '.agents/skills.json': '{ "entries": [{ "path": «"library"» }] }\n',
    '.agents/library/tidy/SKILL.md': TEAM_SKILL['team/tidy/SKILL.md'],
  },
  good: {
    '.agents/skills.json': '{ "entries": [{ "path": ".agents/library" }] }\n',
    '.agents/library/tidy/SKILL.md': TEAM_SKILL['team/tidy/SKILL.md'],
  },
  run(file, report) {
    const { context, source } = file;
    const [anchor] = anchorsOf(context, source) as [string];
    for (const { written, target, escapes, pathNode } of entriesOf(file)) {
      const isHome = written.startsWith('~');
      if (
        target ??
        ((escapes && !meantFromRoot(file, written)) ||
          WILDCARD.test(written) ||
          (!isHome && !locate(context, anchor, written)))
      )
        continue;
      const right = meantFromRoot(file, written);
      const correction = right ? `Write ${quote(right)}.` : `Paths start at ${nameOf(anchor)}/; correct it.`;
      const remedy = isHome ? '"~" is not expanded; write the path in full.' : correction;
      report(pathNode.span, `${quote(written)} does not exist, so this entry adds nothing. ${remedy}`, [
        !!right && editFix(file, 'unsafe', `Write ${right}`, () => replaceValue(file.text, pathNode, right)),
      ]);
    }
  },
});

const noSkills = manifestCheck({
  id: 'manifest/no-skills',
  cause: 'adds no skills',
  severity: 'warning',
  summary: 'An entry of `skills.json` names a folder whose skills lie two levels down.',
  why: 'An entry is scanned one level deep, so it adds nothing.',
  evidence: 'runtime',
  bad: {
    '.agents/skills.json': '{ "entries": [{ "path": «"team"» }] }\n',
    'team/code/tidy/SKILL.md': TEAM_SKILL['team/tidy/SKILL.md'],
  },
  good: VALID,
  run(file, report) {
    const { files, build } = file.context;
    if (lacks(build(), SINCE.shallowManifestEntries)) return;
    const hasSkillAt = (folder: string, depth: number): boolean =>
      depth === 0
        ? files.list(folder).has(SKILL_FILE)
        : [...files.list(folder).keys()].some((name) => hasSkillAt(childPath(folder, name), depth - 1));
    for (const { target, role, includeOnly, escapes, pathNode } of kindListedBy(file.source) === 'skill'
      ? entriesOf(file)
      : [])
      if (
        target &&
        role === 'entries' &&
        !escapes &&
        includeOnly.length === 0 &&
        [0, 1, 2].find((depth) => hasSkillAt(target, depth)) === 2
      )
        report(
          pathNode.span,
          'The skills lie two levels below this folder, and Antigravity looks one level deep, so this entry adds nothing. Name each subfolder.',
        );
  },
});

const choosesNothing = manifestCheck({
  id: 'manifest/filter-without-effect',
  cause: 'has a filter without effect',
  severity: 'warning',
  summary: 'An `include_only` names nothing in its entry’s folder, or the key of a filter is misspelt.',
  why: 'The item that was meant does not load, or the filter does not apply.',
  evidence: 'runtime',
  bad: entries('{ "path": "team", "include_only": [«"./tidy"»] }'),
  good: entries('{ "path": "team", "include_only": ["tidy"] }'),
  run(file, report) {
    const { files } = file.context;
    for (const { node, role, target } of entriesOf(file)) {
      for (const entry of node.entries) {
        const meant = !FILTER_KEYS.includes(entry.key) && meantAs(entry.key, FILTER_KEYS);
        if (meant)
          report(entry.keySpan, `Antigravity does not know this key, so it has no effect. Write "${meant}".`, [
            !entryOf(node, meant) && editFix(file, 'choice', `Rename it to ${meant}`, () => renameKey(entry, meant)),
          ]);
      }
      if (role !== 'entries' || !target || files.kind(target) !== 'folder') continue;
      // A skill is also named by the end of its path.
      const endsSkill = (name: string): boolean => {
        const folder = childPath(target, nameOf(name));
        return (
          kindListedBy(file.source) === 'skill' && files.exists(folder) && filterMatches(file.context, name, folder)
        );
      };
      const exists = (name: string): boolean =>
        name === nameOf(target) ||
        endsSkill(name) ||
        ['', '.md'].some((ending) => files.exists(resolvePath(target, name + ending)));
      for (const filter of stringNodes(field(node, 'include_only'))) {
        const written = filter.value as string;
        const plain = written.replace(/^\.\//, '');
        if (WILDCARD.test(written) || (plain === written && exists(written))) continue;
        const remedy = exists(plain) ? `Write ${quote(plain)}.` : 'Write the path of an item from the entry’s folder.';
        report(filter.span, `${quote(written)} names nothing in this entry, so nothing loads by it. ${remedy}`, [
          exists(plain) && editFix(file, 'unsafe', `Write ${plain}`, () => replaceValue(file.text, filter, plain)),
        ]);
      }
    }
  },
});

const excludesNothing = projectCheck({
  id: 'manifest/excludes-nothing',
  cause: 'excludes nothing',
  severity: 'warning',
  summary: 'An exclusion has a skill’s `name`, where its folder has another, or starts with `./`.',
  why: 'Antigravity matches the end of the item’s path, so the item still loads.',
  evidence: 'runtime',
  bad: {
    '.agents/skills.json': '{ "exclude": [«"tidy"»] }\n',
    '.agents/skills/neat/SKILL.md': TEAM_SKILL['team/tidy/SKILL.md'],
  },
  good: {
    '.agents/skills.json': '{ "exclude": ["neat"] }\n',
    '.agents/skills/neat/SKILL.md': TEAM_SKILL['team/tidy/SKILL.md'],
  },
  run({ context, items, manifests }, report) {
    if (manifests.length === 0) return;
    const loading = groupBy(
      items.filter(({ status }) => status === 'active'),
      ({ kind, name }) => `${kind} ${name}`,
    );
    for (const source of manifests) {
      const root = readManifest(context, source);
      for (const node of stringNodes(field(root, 'exclude'))) {
        const written = node.value as string;
        const [item] = loading.get(`${kindListedBy(source)} ${nameOf(written).replace(/\.md$/, '')}`) ?? [];
        if (!item || /[^.]\//.test(written) || filterMatches(context, written, itemPathOf(item.source))) continue;
        const right = nameOf(itemPathOf(item.source));
        const file = { path: source.path, text: context.files.read(source.path).text ?? '' };
        report(
          { path: source.path, span: node.span },
          `Antigravity matches the end of an item’s path, so ${context.show(item.path)} still loads. Write ${quote(right)}.`,
          [editFix(file, 'choice', `Write ${right}`, () => replaceValue(file.text, node, right))],
        );
      }
    }
  },
});

const leavesRepository = manifestCheck({
  id: 'manifest/outside-repository',
  cause: 'leaves the repository',
  severity: 'warning',
  summary: 'An entry of a workspace’s `skills.json` or `plugins.json` leads out of the repository.',
  why: `The docs still show that, but from CLI ${SINCE.manifestsStayInRepository} on such an entry is skipped.`,
  evidence: 'changelog',
  bad: entries('{ "path": «"../shared"» }'),
  good: VALID,
  run(file, report) {
    for (const { pathNode } of entriesOf(file).filter(
      ({ escapes, target, written }) => escapes && (target ?? !meantFromRoot(file, written)),
    ))
      report(
        pathNode.span,
        `This path leaves the repository, so builds from CLI ${SINCE.manifestsStayInRepository} on skip it. Move the entry to ~/${GLOBAL_ROOT}/${nameOf(file.path)}.`,
      );
  },
});

export const MANIFEST_CHECKS = [
  invalid,
  noEffect,
  fieldType,
  wildcard,
  missingPath,
  noSkills,
  choosesNothing,
  excludesNothing,
  leavesRepository,
];
