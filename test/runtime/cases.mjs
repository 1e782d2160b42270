// The projects to compare. A case has files, and the commands that run on them before it is compared again.
import { expandExample, markdown, rule, skill } from '../support/samples.mjs';
import { core } from './core.mjs';
import { generatedProjects } from './generator.mjs';

const FIX = ['check', '--fix', '--unsafe'];
const IS_JUDGED = /SKILL|rules|skills|AGENTS\.md|GEMINI\.md/i;

export const exampleCases = ({ readsSkillManifests }) =>
  core.CHECKS.flatMap((check) =>
    ['bad', 'good'].map((side) => {
      const entries = Object.entries(core.filesOfExample(check, check[side]));
      const files = Object.fromEntries(entries.map(([name, text]) => [name, expandExample(text)]));
      const reads = JSON.stringify(files).includes('glob') ? undefined : [];
      return { title: `${check.id}, ${side}`, files, reads, commands: side === 'bad' ? [FIX] : [] };
    }),
  )
    .filter(({ files }) => Object.keys(files).some((name) => IS_JUDGED.test(name)))
    .filter(
      ({ title, files }) =>
        readsSkillManifests || !(title.startsWith('place/too-deep') || '.agents/skills.json' in files),
    );

export const generatedCases = (seeds, sdk) =>
  seeds.flatMap((seed) =>
    generatedProjects(seed, sdk).map(([name, files]) => ({
      title: `seed ${seed}, ${name}`,
      files,
      ...(name === 'frontmatter' ? { commands: [FIX] } : { reads: ['a.py'] }),
    })),
  );

/** Texts that YAML, or Antigravity's readers, would take for something else. */
const DESCRIPTIONS = [
  'Sorts --- then trims.',
  'Two steps: sort, then trim #1',
  '[a] "b" \\/ it\'s what?',
  'yes',
  '* 🚀\u2028x',
  'One.\n---\nTwo.',
];

const FROM_OTHER_TOOLS = {
  'CLAUDE.md': '# Project\n\nSee @docs/style.md\n',
  'docs/style.md': 'Indent with tabs. @more.md\n',
  'docs/more.md': 'Be brief.\n',
  '.claude/rules/api/routes.md': '---\npaths:\n  - "src/api/**/*.{ts,tsx}"\n---\nValidate input.\n',
  '.cursorrules': 'Prefer small commits.\n',
  'src/api/CLAUDE.md': 'Version each route.\n',
  'src/web/AGENTS.md': 'Label each control. See ../api.\n',
  '.codex/skills/lint/SKILL.md': skill('lint'),
  '.claude/rules/long.md': expandExample('# One\n{{20,000 characters}}\n# Two\n{{20,000 characters}}'),
  '.claude/skills/dashes/SKILL.md': '---\ndescription: "Sorts --- then trims."\n---\nDo it.\n',
  '.claude/skills/typed/SKILL.md':
    '---\nname: typed\ndescription: Sorts.\nargument-hint: [what?]\nmetadata: internal\n---\nDo it.\n',
  '.claude/skills/colon/SKILL.md': '---\nname: colon\ndescription: Two steps: sort, then trim.\n---\nDo it.\n',
  '.claude/commands/ship.md': '---\ndescription: Ships --- fast.\n---\nShip $ARGUMENTS.\n',
  '.cursor/rules/python.mdc': '---\ndescription: Python\nglobs: *.py,src/**\nalwaysApply: false\n---\nUse types.\n',
  '.cursor/rules/always.mdc': '---\nglobs: []\nalwaysApply: true\n---\nBe kind.\n',
  '.windsurf/rules/pick.md': '---\ntrigger: model_decision\ndescription: When: testing\n---\nTest first.\n',
  '.gemini/commands/plan.toml': 'description = "Plans --- a change."\nprompt = "Plan {{args}}."\n',
  '.agents/workflows/release.md': '---\ndescription: "Releases --- a build."\n---\n1. Tag it.\n',
};

const GLOBAL = '~/.gemini/config';
const TWINS = {
  ...Object.fromEntries(
    ['.agents', GLOBAL].flatMap((root) =>
      ['tidy', 'tiny', 'ship'].flatMap((name) => [
        [`${root}/skills/${name}/SKILL.md`, skill(name)],
        [`${root}/rules/${name}.md`, rule(undefined, `${name} in ${root}`)],
      ]),
    ),
  ),
  '~/pack/elsewhere/SKILL.md': skill('linked'),
  [`${GLOBAL}/skills/linked`]: '-> ../../../pack/elsewhere',
};
const PACK = Array.from({ length: 300 }, (_, at) => [
  `${GLOBAL}/skills/pack-${at}/SKILL.md`,
  markdown(`name: pack-${at}\ndescription: ${`${at} `.repeat(100)}`),
]);
const forBoth = (...args) => ['skill', 'rule'].map((kind) => ['disable', kind, ...args]);

const SWITCHED = [
  { title: 'disable global twins here', commands: forBoth('*', '--scope=global'), loads: 6 },
  { title: 'disable global twins everywhere', commands: forBoth('*', '--global'), loads: 6 },
  { title: 'disable the project’s twins', commands: forBoth('ti*', '--scope=workspace'), loads: 8 },
  { title: 'disable both twins', commands: forBoth('tidy'), loads: 7 },
  { title: 'prune', files: Object.fromEntries(PACK), commands: [['prune', '--write']], loads: 100 },
].map((each) => ({ files: TWINS, reads: [], ...each }));

/** `loads` is the least number of skills and rules that must reach the model afterwards. */
export const writtenCases = ({ readsSkillManifests }) => [
  ...(readsSkillManifests ? SWITCHED : []),
  {
    title: 'init',
    files: { 'package.json': '{ "scripts": { "test": "vitest" } }\n' },
    commands: [['init', '--yes']],
    loads: 1,
  },
  {
    title: 'new',
    files: {},
    commands: [
      ...DESCRIPTIONS.flatMap((text, at) => [
        ['new', 'skill', `skill-${at}`, `--description=${text}`],
        ['new', 'rule', `rule-${at}`, '--trigger=model_decision', `--description=${text}`],
      ]),
      ['new', 'rule', 'typed', '--trigger=glob', '--globs=src/**/*.{ts,tsx}, *.py'],
      ['new', 'rule', 'always', '--trigger=always_on'],
    ],
    loads: 2 * DESCRIPTIONS.length + 2,
  },
  { title: 'migrate', files: FROM_OTHER_TOOLS, commands: [['migrate', '--write']], loads: 17 },
];
