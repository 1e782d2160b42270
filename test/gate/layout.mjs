// Items in wrong places, with things that refer to them and private files beside them. The system and git are the oracle.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { rule, skill } from '../support/samples.mjs';
import { split } from './damage.mjs';

export const git = (box, ...args) =>
  spawnSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
    cwd: box.folder,
    env: box.env,
    encoding: 'utf8',
  }).stdout;

const SKILL_FOLDERS = ['.agents/skills/ops/NAME', '.agents/skill/NAME', '.antigravity/skills/NAME'];
const RULE_FILES = [
  '.agents/rules/team/NAME.md',
  '.agents/rules/NAME.mdc',
  '.antigravity/rules/NAME.md',
  '.agents/rules/a/b/NAME.mdc',
];
const IGNORE_FILES = ['.gitignore', '.git/info/exclude', '~/.config/git/ignore'];

const from = (file, target) => path.posix.relative(path.posix.dirname(file), target);

/** Every link, include and code span in these files names a file whose text is `TARGET <its label>`. */
export function misplacedItems(seed, amount) {
  const files = { 'docs/guide.md': 'TARGET guide\n' };
  const add = (name, line) => (files[name] = `${files[name] ?? ''}${line}\n`);
  const hooks = {};
  const recipes = fc.tuple(
    fc.constantFrom(...SKILL_FOLDERS),
    fc.constantFrom(...RULE_FILES),
    fc.constantFrom(...IGNORE_FILES),
    fc.boolean(),
  );
  for (const [at, [skillFolder, ruleFile, ignoreFile, hasSecret]] of fc
    .sample(recipes, { seed, numRuns: amount })
    .entries()) {
    const [folder, ruleName] = [skillFolder.replace('NAME', `task-${at}`), ruleFile.replace('NAME', `style-${at}`)];
    const main = `${folder}/${at % 3 ? 'SKILL.md' : 'skill.md'}`;
    files[main] = skill(
      `task-${at}`,
      `See [guide](${from(main, 'docs/guide.md')}) and [notes-${at}](references/notes.md).`,
    );
    files[`${folder}/references/notes.md`] =
      `TARGET notes-${at}\nBack to [guide](${from(`${folder}/references/x`, 'docs/guide.md')}).\n`;
    files[`${folder}/run.sh`] = `echo ran-${at}\n`;
    files[ruleName] = rule('trigger: manual', `TARGET style-${at}\n@[guide](${from(ruleName, 'docs/guide.md')})`);
    add('AGENTS.md', `@[style-${at}](${ruleName})\nRead notes-${at}: \`${folder}/references/notes.md\``);
    add('README.md', `[notes-${at}](${folder}/references/notes.md)`);
    hooks[`run-${at}`] = { Stop: [{ command: `cd ${from('.agents/x', folder)} && sh run.sh >&2` }] };
    files[`.claude/skills/task-${at}`] = `-> ../../${folder}`;
    if (!hasSecret) continue;
    files[`${folder}/.env`] = 'SECRET=1\n';
    add(ignoreFile, `/${folder}/.env`);
  }
  files['.agents/hooks.json'] = JSON.stringify(hooks, null, 2);
  files['.claude/rules/shared.md'] = '-> ../../.agents/rules/shared.md';
  files['.agents/rules/shared.md'] = rule('paths:\n  - "src/api/**"');
  return files;
}

export function expectNothingBrokenOrExposed(box) {
  const committed = git(box, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
    .split('\0')
    .filter(Boolean);
  for (const name of committed) {
    expect(box.has(name), `${name} leads somewhere`).toBe(true);
    if (fs.lstatSync(box.pathOf(name)).isSymbolicLink()) continue;
    const text = box.read(name);
    expect(text, name).not.toContain('SECRET=');
    for (const [, label, target] of text.matchAll(/\[((?:guide|notes|style)[-\d]*)\]\(([^)]+)\)/g))
      if (/task-|style-|^(?:AGENTS|README)\.md/.test(name))
        expect(box.read(path.join(path.dirname(name), target)), `${label} in ${name}`).toContain(`TARGET ${label}`);
  }
  for (const [, label, target] of box.read('AGENTS.md').matchAll(/Read (\S+): `(.+)`/g))
    expect(box.read(target)).toContain(`TARGET ${label}`);
  for (const [name, { Stop }] of Object.entries(JSON.parse(box.read('.agents/hooks.json')))) {
    const { stderr } = spawnSync('sh', ['-c', Stop[0].command], { cwd: box.pathOf('.agents'), encoding: 'utf8' });
    expect(stderr.trim()).toBe(name.replace('run', 'ran'));
  }
  expect(split(box.read('.claude/rules/shared.md')).fields.paths).toEqual(['src/api/**']);
}
