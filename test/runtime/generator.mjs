// Seeded projects of skills, rules, globs, includes and manifests, damaged as people damage them.
import fc from 'fast-check';
import { prose } from '../support/samples.mjs';

/** Dice that give the same throws for the same seed. */
function diceFor(seed) {
  const [draw] = fc.sample(fc.gen(), { seed, numRuns: 1, unbiased: true });
  const below = (limit) => draw(fc.nat, limit - 1);
  const pick = (options) => options[below(options.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, (_, at) => make(at));
  return { below, pick, some, oneIn: (odds) => below(odds) === 0 };
}

const words = (text) => text.trim().split(/\s+/);

const PLAIN_WORDS = words(
  'Sorts imports and trims files Use when the user asks for a review naïve 日本語 🚀 v1.10 50% a/b',
);
const ODD_WORDS = [
  ...words(
    String.raw`steps: e.g.: # #12 C# --- -- — "quoted" 'single' it's [x] {y} {{z}} a,b * **bold** & R&D ! what? | > @user`,
  ),
  ...words(String.raw`https://example.com/a?b=1 C:\Users\me \n \" \/ \' ... - ? % <b> “curly” ：`),
  ...['`code`', '\t', '  ', '\u00A0', '\u200B', '\x1B', '\x7F', '\uFEFF'],
];

const sentence = ({ pick, some, oneIn }) =>
  ['Runs', ...some(6, () => pick(oneIn(5) ? ODD_WORDS : PLAIN_WORDS))].slice(oneIn(4) ? 1 : 0).join(' ');

/** What follows a key's colon, in each way that YAML has to write text, and some that it has not. */
function textValue(dice) {
  const [one, two] = [sentence(dice), sentence(dice)];
  const styles = [
    ...[` ${one}`, ` ${one}`, ` ${one}`, ` "${one}"`, ` ${JSON.stringify(one)}`, ` '${one}'`, ` "${one}`],
    ...[` ${one}\n  ${two}`, ` ${one}\n${two}`, `\n  ${one}\n  ${two}`, ` "${one}\n${two}"`, ` '${one}\n\n  ${two}'`],
    ...words('| |- |+ > >-').map(
      (mark) => ` ${mark}\n  ${one}\n${dice.pick(['  ', '\n  ', '    ', '  ---\n  '])}${two}`,
    ),
    ...[`\n  - ${one}\n  - ${two}`, ` [${one}]`, ` ${one} # ${two}`, ` "${one}"# ${two}`, ` "${one}" ${two}`],
    ` ${dice.pick(['', '""', '[]', '{}', '~', 'null', '1.10', '012', 'true', '2026-01-01'])}`,
  ];
  return dice.pick(styles);
}

const FLAGS = words(`true false false False FALSE fAlse no No off n "false" 'true' "no" 0 1 maybe [] ""`);
const METADATA = [
  '\n  icon: 🚀',
  '\n  version: 1.0\n  author: me',
  '\n  version: [1]',
  '\n  icon: []',
  '\n  tags: [a, b]',
  '\n  a: 1\n  a: 2',
  '\n  - a',
  ' internal',
  ' {}',
  ' []',
  '',
  ' {"tool": {"os": ["linux"]}}',
  ' {\n"a": 1\n}',
  '\n\tauthor: me',
  '\n  tool:\n    os: [\n    a,\n    b\n    ]',
];
const OTHER_FIELDS = [
  'license: MIT',
  'license: [MIT]',
  'version: 1.0',
  'allowed-tools: Read, Bash(git:*)',
  'allowed-tools: [Read, Bash(git:*)]',
  'argument-hint: [file] [mode]',
  'argument-hint: [what?]',
  'argument-hint: <file>',
  'tags: [a,\nb]',
  'tags:\n- a\n- b',
  'tags:\n\t- a',
  'alwaysApply: true',
  'paths: *.py',
  'hooks:\n  a: 1\n  a: 2',
  '# A note',
  '# --- Options ---',
  '"quoted key": 1',
  'author: @me',
  '',
  '\t',
  '  ',
  '\t# Note',
];

const FRONTMATTER_DAMAGES = [
  (lines) => lines.slice(1),
  (lines) => lines.slice(0, -1),
  (lines) => lines.slice(1, -1),
  () => [],
  (lines, { pick }) => [
    pick(['', ' ', '# Title', '<!-- MIT -->', '<!-- --- -->', '```yaml', 'Intro.\n\n---\n']),
    ...lines,
  ],
  ([first, ...rest], { pick }) => [pick(['\uFEFF', ' ', '-', '\u00A0', '\u200B']) + first, ...rest],
  ([first, ...rest], { pick }) => [first + pick([' ', '\t', '-', ' # Start', 'yaml', '\n']), ...rest],
  (lines, { pick }) => [
    ...lines.slice(0, -1),
    pick(['----', '--', '...', ' ---', '--- ', '—', '--- End', '\n---', '...\n---']),
  ],
  (lines) => [...lines.slice(0, -2), `${lines.at(-2)}---`],
  (lines) => lines.map((line) => (line === '---' ? line : line.replace(/^/gm, '  '))),
  (lines, { below, pick }) => lines.with(below(lines.length), pick([' ', '  ', '\t']) + lines[below(lines.length)]),
  (lines, { below }) => lines.toSpliced(1, 0, lines[below(lines.length)]),
  (lines, { below, pick }) =>
    lines.map((line) => (below(3) ? line : line.replace(': ', pick([':', ' : ', ':\t', ':\u00A0', '：', ' = '])))),
  (lines, { below }) => lines.map((line) => (below(3) ? line : line.replace(/^\w/, (letter) => letter.toUpperCase()))),
  (lines, { below, pick }) =>
    lines.toSpliced(below(lines.length), 0, pick(['Never push to main.', 'Note: be brief', '- Use tabs'])),
  (lines) => [...lines, ...lines],
];

const BODY_ENDINGS = [
  '',
  '\n',
  '\n',
  '\n\n---\n\nMore.\n',
  '\n\n| a | b |\n|---|---|\n',
  '\n\n| a |\n|------|\n',
  '\n---\n\n## Part\n\n---\n',
];

function markdown(dice, fields, body) {
  const { below, pick, some, oneIn } = dice;
  const lines = [...fields];
  for (const other of some(2, () => pick(OTHER_FIELDS))) if (oneIn(2)) lines.splice(below(lines.length + 1), 0, other);
  if (oneIn(4)) lines.reverse();
  const damages = oneIn(2) ? [] : some(2, () => pick(FRONTMATTER_DAMAGES));
  const front = damages.reduce((now, damage) => (now.length > 2 ? damage(now, dice) : now), ['---', ...lines, '---']);
  const text = [...front, body + pick(BODY_ENDINGS)].join('\n');
  if (oneIn(60)) return Buffer.from(text, 'latin1');
  return text.replaceAll('\n', oneIn(6) ? pick(['\r\n', '\r\n', '\r\n', '\r']) : '\n');
}

function skill(dice, name) {
  const { pick, oneIn } = dice;
  const ownName = oneIn(6) ? pick([`"${name}"`, `${name} Tool`, `[${name}]`, '""', 'twin', `" ${name}"`, '007']) : name;
  const fields = [
    oneIn(20) ? [] : `name: ${ownName}`,
    oneIn(20) ? [] : `description:${textValue(dice)}`,
    oneIn(5) ? `${pick(['disable-model-invocation', 'disable-slash-command'])}: ${pick(FLAGS)}` : [],
    oneIn(5) ? `metadata:${pick(METADATA)}` : [],
  ];
  return markdown(dice, fields.flat(), 'Do it.');
}

/** The agent opens each of these. */
export const FILES_READ = [
  'a.py',
  'src/a.py',
  'src/api/b.test.ts',
  'src/.hidden/c.ts',
  'app/[id]/(g)/é.tsx',
  'Makefile',
];

const GLOB_STARTS = [
  '',
  '',
  '',
  '**/',
  '**/',
  '**/src/',
  '**/src/**/',
  'src/',
  './',
  '/',
  '*/',
  '!',
  '**',
  '**/[a-s]*/',
  '**/{src}/',
  '**\\',
  '**/[id]/*/',
  '**/\\[id\\]/**/',
  '**/(g)/',
];
const GLOB_ENDS = words(
  String.raw`*.py *.ts *.tsx * ** *.{ts,tsx} *.{py} {a.py,x,Makefile} *.@(ts|py) ?.py [ab].* [!b].py [^a].*.ts [a.py *.PY Makefile .py *.test.* api/ api/** {{name}} *\.py`,
);

function globsValue({ pick, some, oneIn }) {
  const patterns = [undefined, ...some(2, () => {})].map(() => pick(GLOB_STARTS) + pick(GLOB_ENDS));
  const joined = patterns.join(oneIn(5) ? pick([' ', ';', ' , ']) : pick([',', ', ']));
  const quoted = patterns.map((pattern) => JSON.stringify(pattern));
  const odd = [
    ` ${JSON.stringify(patterns)}`,
    `\n  - ${quoted.join('\n  - ')}`,
    ` ${quoted.join(', ')}`,
    ` ${joined} # Note`,
    `\n  ${joined}`,
    ` “${joined}”`,
    ' []',
    '',
    ' ""',
    ` |\n  ${joined}`,
  ];
  return oneIn(4) ? pick(odd) : pick([` ${joined}`, ` "${joined}"`, ` '${joined}'`]);
}

const INCLUDED = {
  'docs/plain.md': '\nPlain text.\n\n',
  'docs/with space.md': 'Spaced.',
  'docs/front.md': '---\ntitle: a --- b\n---\nAfter the frontmatter.\n',
  'docs/marked.md': '\uFEFF---\r\ntitle: a\r\n---\r\nAfter a mark.\r\n',
  'docs/unclosed.md': '---\ntitle: a\nNever closed.\n',
  'docs/nested.md': 'Outer @[inner](plain.md) @[inner](../../docs/plain.md) @../../a.py',
  'docs/empty.md': '',
  'docs/latin.md': Buffer.from('café', 'latin1'),
  'docs/link.md': '-> plain.md',
  '~/notes.md': 'From home.',
};
const INCLUDE_FORMS = [
  '../../X',
  '../../X',
  '../../X',
  '../../X',
  'X',
  '/X',
  './../../X',
  '<../../X>',
  '../../X#part',
  '../../X "Title"',
  ' ../../X',
  '..\\..\\X',
  '~/notes.md',
  '../../docs',
  '../../gone.md',
];
const AROUND_INCLUDE = ['X', 'X', 'See X.', '`X`', '```\nX\n```', '<!-- X -->', '\\X', 'X X'];
const MENTIONS = words(
  '@../../a.py @/src/a.py @src/a.py @/src @../../a.py. `@../../a.py` me@example.com @/components @. @~/notes.md',
);

function ruleBody({ pick, some, oneIn }, name) {
  const include = () => {
    const target = pick(INCLUDE_FORMS).replace('X', pick(Object.keys(INCLUDED).slice(0, -1)));
    return pick(AROUND_INCLUDE).replaceAll(
      'X',
      `@[${pick(['a', '', 'a b'])}](${oneIn(9) ? encodeURI(target) : target})`,
    );
  };
  return [`Rule <${name}>.`, ...(oneIn(3) ? some(3, () => (oneIn(3) ? pick(MENTIONS) : include())) : [])].join('\n');
}

function rule(dice, name) {
  const { pick, oneIn } = dice;
  const trigger = pick(words('always_on always_on glob glob glob model_decision manual'));
  const written = oneIn(8)
    ? pick([
        `"${trigger}"`,
        `" ${trigger} "`,
        `${trigger} # When`,
        trigger.toUpperCase(),
        `[${trigger}]`,
        'always',
        '',
        `|\n  ${trigger}`,
      ])
    : trigger;
  const fields = [
    `trigger: ${written}`,
    trigger === 'glob' || oneIn(5) ? `${oneIn(6) ? 'glob' : 'globs'}:${globsValue(dice)}` : [],
    oneIn(12) ? `glob:${globsValue(dice)}` : [],
    trigger === 'model_decision' || oneIn(4) ? `description:${textValue(dice)}` : [],
  ];
  return markdown(dice, fields.flat(), ruleBody(dice, name));
}

const range = (amount) => Array.from({ length: amount }, (_, at) => at);

/** Many damaged files in the standard folders. */
function frontmatterProject(dice) {
  const { pick, oneIn } = dice;
  const entries = range(100).flatMap((at) => [
    [
      `.agents/skills/${oneIn(30) ? '.' : ''}s${at}/${oneIn(15) ? pick(['skill.md', 'Skill.md', 'SKILL.MD']) : 'SKILL.md'}`,
      skill(dice, `s${at}`),
    ],
    [
      `.agents/rules/${oneIn(30) ? '.' : ''}r${at}.${oneIn(20) ? pick(['mdc', 'MD', 'txt']) : 'md'}`,
      rule(dice, `r${at}`),
    ],
  ]);
  return { ...INCLUDED, ...Object.fromEntries(entries) };
}

const plainSkill = (name, description = 'Sorts.') => `---\nname: ${name}\ndescription: ${description}\n---\nDo it.\n`;
const globRule = (name) => `---\ntrigger: glob\nglobs: "*.py"\n---\nRule <${name}>.\n`;

const JSON_DAMAGES = [
  ...[
    (text) => `// Shared.\n${text}`,
    (text) => `${text} // End`,
    (text) => `${text} /* End */`,
    (text) => `\uFEFF${text}`,
  ],
  ...[(text) => text.replace(/\]/, ',]'), (text) => text.replace(/,/, ''), (text) => text.replace(/"/g, "'")],
  ...[
    (text) => text.replace('entries', 'Entries'),
    (text) => text.replace('path', 'Path'),
    (text) => text.replace('_only', 'Only'),
  ],
  ...[
    (text) => text.replace(/\{"path":("[^"]*")\}/, '$1'),
    (text) => text.replace(/\[("[^"]*")\]/, '$1'),
    (text) => text.replace(/\["[^"]*"\]/, 'null'),
  ],
];

function manifest({ pick, some, oneIn }, sdk, top, inherited) {
  // SDK 0.1.13 differs for a slash at a filter's end, which Agylens does not model.
  const withSlash = sdk.showsRules ? 'a/' : 'a';
  const paths = ['', '', '', '/', '/a', '/a.md', '/a/SKILL.md', '/group', '/*', '\\group', '/gone'];
  const filters = () =>
    some(2, () =>
      pick([
        'a',
        'b',
        'a.md',
        withSlash,
        './a',
        'group',
        'group/c',
        'c',
        `${top}/a`,
        'own',
        'named',
        'a*',
        'A',
        'AGENTS.md',
      ]),
    );
  const filtered = (path) => ({
    path,
    ...(oneIn(3) && { include_only: filters() }),
    ...(oneIn(3) && { exclude: filters() }),
  });
  const text = JSON.stringify({
    entries: some(2, () => filtered(pick(['', '', '', './', '../', '.agents/', '~/']) + top + pick(paths))),
    ...(inherited && oneIn(3) && { inherits: [filtered(inherited)] }),
    ...(oneIn(3) && { exclude: filters() }),
  });
  return oneIn(3) ? pick(JSON_DAMAGES)(text) : text;
}

/** Valid items, which only the manifests decide on. */
function manifestProject(dice, sdk) {
  const [rules, skills] = ['rules', 'skills'].map((kind) => `${dice.pick(['base', 'base/.agents'])}/${kind}.json`);
  return {
    ...Object.fromEntries(['a', 'b', 'group/c'].map((name) => [`team/${name}.md`, globRule(name)])),
    'team/AGENTS.md': 'Team context.\n',
    'AGENTS.md': 'Context.\n',
    '.agents/rules/own.md': globRule('own'),
    '.agents/rules.json': manifest(dice, sdk, 'team', rules),
    [rules]: manifest(dice, sdk, 'team'),
    ...(sdk.readsSkillManifests && {
      ...Object.fromEntries(
        ['a', 'b', 'group/c'].map((name) => [
          `pack/${name}/SKILL.md`,
          plainSkill(name === 'b' ? 'named' : name.at(-1)),
        ]),
      ),
      '.agents/skills.json': manifest(dice, sdk, 'pack', skills),
      [skills]: manifest(dice, sdk, 'pack'),
    }),
  };
}

/** Sizes around the cut of one rule and around both budgets, with equals among them. */
function budgetProject({ below, pick, oneIn }) {
  const text = (size) => prose(size).replace(/Keep/g, pick(['Keep', 'Keep', 'ééé', '@/a.py']));
  const sizes = [below(9000), below(9000), 12_000, 23_950 + below(100), 30_000];
  const places = [
    ...range(6).map((at) => `.agents/rules/r${at}.md`),
    'AGENTS.md',
    '~/.gemini/GEMINI.md',
    '~/.gemini/config/rules/g.md',
  ];
  const rules = places
    .filter(() => oneIn(2))
    .map((place) => [
      place,
      (place.includes('rules/') ? '---\ntrigger: always_on\n---\n' : pick(['', '\uFEFF'])) + text(pick(sizes)),
    ]);
  const description = () =>
    pick(['"X"', 'X', '|\n  X', '>\n  X\nlicense: MIT', '" X "']).replace(
      'X',
      pick(['a', 'a', 'é']).repeat(pick([600, 900, below(1500) + 1])),
    );
  const skills = range(40 + below(40)).map((at) => [
    `.agents/skills/s${at}/SKILL.md`,
    plainSkill(`n${below(999)}`, description()),
  ]);
  return Object.fromEntries([...rules, ...skills]);
}

/** One project of 200 damaged files, 12 of manifests and 3 at their budgets. */
export function generatedProjects(seed, sdk) {
  const dice = diceFor(seed);
  return [
    ['frontmatter', frontmatterProject(dice)],
    ...range(12).map((at) => [`manifests ${at + 1}`, manifestProject(dice, sdk)]),
    ...range(3).map((at) => [`budgets ${at + 1}`, budgetProject(dice)]),
  ];
}
