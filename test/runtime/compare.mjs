// What Agylens says that the model gets, beside what the runtime gave it.
import fs from 'node:fs';
import path from 'node:path';
import { core } from './core.mjs';

const { applyBudgets, buildNamed, disk, Files, groupBy, Project, ROOT_NAMES, rulesFor, textForModel } = core;

/** The SDK takes skills only from the places that it is given, in order. */
function skillPlacesOf({ folder, home }, { readsSkillManifests }) {
  const roots = [...ROOT_NAMES.map((name) => path.join(folder, name)), path.join(home, '.gemini/config')];
  const names = readsSkillManifests ? ['skills', 'skills.json'] : ['skills'];
  return roots.flatMap((root) => names.map((name) => path.join(root, name))).filter((place) => fs.existsSync(place));
}

/** The configuration without what the SDK does not read: plugins, agents, workflows and other places of skills. */
function judgedPartOf({ context, items }, places, sdk) {
  const isRead = ({ kind, source }) =>
    kind === 'skill'
      ? !source.legacy &&
        places.some((place) => path.dirname(place) === source.root) &&
        !source.path.includes('/home/.agents/')
      : kind === 'rule' && (sdk.showsRules || source.kind !== 'context');
  const judged = items
    .filter((item) => item.status === 'active' && !item.source.plugin && isRead(item))
    .map((item) => ({ ...item, overBudget: undefined }));
  return { context, items: judged, budgets: applyBudgets(context.build(), judged) };
}

function* mismatches(what, ours, theirs) {
  for (const file of new Set([...ours.keys(), ...theirs.keys()]))
    if (ours.get(file) !== theirs.get(file)) yield { what, file, agylens: ours.get(file), runtime: theirs.get(file) };
}

const byFile = (entries, describe) => new Map(entries.map((entry) => [entry.file ?? entry.path, describe(entry)]));

function* skillMismatches({ items }, seen) {
  const skills = items.filter(({ kind, cost }) => kind === 'skill' && cost);
  yield* mismatches(
    'skill',
    byFile(
      skills.filter((item) => !item.overBudget),
      ({ name, description = '' }) => `${name}: ${description}`,
    ),
    byFile(seen.skills, ({ name, text }) => `${name}: ${text}`),
  );
  // A name can hold a comma, so the two lists are compared piece by piece.
  const pieces = (names) => new Map(names.split(', ').map((piece) => [piece.trim(), 'left out']));
  const names = skills.flatMap(({ name, overBudget }) => (overBudget ? name : []));
  yield* mismatches('skill over budget', pieces(names.join(', ')), pieces(seen.skillsLeftOut));
}

function* ruleMismatches({ items }, seen, textOf) {
  const rules = items.filter(({ kind }) => kind === 'rule');
  // The runtime gives all global context files one name.
  const shown = rules
    .filter((item) => item.trigger === 'always_on' && !item.overBudget && textOf(item))
    .map((item) => ({
      file: item.scope === 'global' && item.source.kind === 'context' ? 'user_global' : item.path,
      text: textOf(item),
    }));
  const keyed = (all) =>
    new Map(
      [...groupBy(all, ({ file }) => file)].map(([file, same]) => [
        file,
        same
          .map(({ text }) => text)
          .sort()
          .join('\n'),
      ]),
    );
  yield* mismatches('rule', keyed(shown), keyed(seen.rules));
  yield* mismatches(
    'rule over budget',
    byFile(
      rules.filter((item) => item.overBudget),
      () => 'left out',
    ),
    byFile(seen.rulesLeftOut, () => 'left out'),
  );
  yield* mismatches(
    'offered rule',
    byFile(
      rules.filter(({ trigger }) => trigger === 'model_decision'),
      ({ description = '' }) => description,
    ),
    byFile(seen.offered, ({ text }) => text),
  );
}

/** The runtime joins the texts of the rules that a file brings, and names none of them. */
function* globMismatches(configuration, file, brought, textOf) {
  const expected = rulesFor(configuration, file)
    .filter(({ pattern }) => pattern)
    .map(({ item }) => item);
  const what = `rule for ${path.relative(configuration.context.folder, file)}`;
  let rest = brought;
  for (const item of expected.sort((a, b) => textOf(b).length - textOf(a).length)) {
    if (!rest.includes(textOf(item))) yield { what, file: item.path, agylens: textOf(item) };
    rest = rest.replace(textOf(item), '');
  }
  if (rest.trim()) yield { what, file, runtime: rest.trim() };
}

/** `place` is `{ folder, home, read }`, where `read` has the files that the agent opens. */
export async function compare(runtime, sdk, place) {
  const { folder, home, read } = place;
  const options = { folder, home, windows: false, user: () => 'tester', target: buildNamed(sdk.target) };
  const project = new Project(new Files(disk), options);
  const skills = skillPlacesOf(place, sdk);
  const configuration = judgedPartOf(project.configuration(), skills, sdk);
  const textOf = (item) => (project.fileAt(item.path).front ? textForModel(project.fileAt(item.path)) : '');
  const seen = await runtime.ask({ folder, home, skills, read });
  // The model gets the path that such a file holds. Agylens calls the rule dropped, as it never gets the text.
  seen.rules = seen.rules.filter(
    ({ file }) => !path.isAbsolute(file) || project.fileAt(file)?.problem !== 'link-as-text',
  );
  const differences = [
    ...skillMismatches(configuration, seen),
    ...(sdk.showsRules ? ruleMismatches(configuration, seen, textOf) : []),
    ...read.flatMap((file, at) => [...globMismatches(configuration, file, seen.brought[at], textOf)]),
  ];
  const all = project.configuration().items.filter(({ kind }) => kind === 'skill' || kind === 'rule');
  return {
    differences,
    items: all.length,
    loaded: configuration.items.length,
    leftOut: configuration.items.filter((item) => item.overBudget).length,
  };
}
