// Valid files, and the ways in which people break them. Each sample says what its author meant, for the oracle.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { parse } from 'yaml';

/** Agent files below a folder, as `{ kind, text }`. */
function agentFilesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true })
    .map((name) => ({
      name,
      kind: /(?:^|[\\/])(?:(skill)s[\\/][^\\/]+[\\/]SKILL|(rule|workflow|agent)s[\\/][^\\/]+)\.md$/
        .exec(name)
        ?.findLast(Boolean),
    }))
    .filter(({ name, kind }) => kind && fs.statSync(path.join(folder, name)).size < 6000)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, kind }) => ({ kind, text: fs.readFileSync(path.join(folder, name), 'utf8').replaceAll('\r', '') }));
}

/** The frontmatter and the body, as a YAML library reads them. Undefined where it cannot. */
export function split(text) {
  const [, yaml, body] = /^---\n([^]*?\n)---(?:\n|$)([^]*)$/.exec(text.replaceAll('\r\n', '\n')) ?? [];
  try {
    const fields = parse(yaml, { logLevel: 'error' });
    return fields?.constructor === Object ? { yaml, fields, body } : undefined;
  } catch {
    return undefined;
  }
}

const BODY = '\n# Style\n\nWrite tests first.\n\n---\n\nAsk for a review.\n';
const own = (kind, fields, body = BODY) => ({ kind, text: `---\n${fields}\n---\n${body}` });
const TEMPLATE = 'Start each rule like this:\n\n---\ntrigger: manual\ndescription: What it is for\n---\n';

const ORIGINALS = [
  ...agentFilesIn(process.env.AGYLENS_SAMPLES ?? 'test/samples/demo'),
  own('rule', 'description: Team rules\nalwaysApply: true'),
  own('rule', 'description: Team rules\nalwaysApply: true', 'Never push to main.\nKeep it small.\n\n---\n\nMore.\n'),
  own('rule', 'paths:\n  - "src/api/**"\n  - "*.sql"'),
  own('rule', 'trigger: always\ndescription: Style'),
  own('rule', 'trigger: glob\nglobs: "Screenshot *"'),
  own('rule', 'trigger: always_on', TEMPLATE),
  own('skill', 'name: a\ndescription: Sorts imports.\ndisable-model-invocation: true\nlicense: MIT'),
  own('skill', 'name: a\ndescription: >\n  Sorts imports,\n  and trims.\nmetadata:\n  icon: x\nuser-invocable: false'),
  own('agent', 'name: a\ndescription: Reviews a change.\ntools: Read, Bash\nhidden: true'),
].filter(({ text }) => split(text));

const PROSE = ['Never push to main.', 'always run the linter first', 'Note: keep commits small.', '- Use tabs here'];

/** Each takes the lines of the frontmatter, fences included, and a number to choose by. It gives any prose that it pasted. */
const DAMAGES = {
  none: () => {},
  lostClosingFence: (lines) => void lines.pop(),
  lostOpeningFence: (lines) => void lines.shift(),
  lostFrontmatter: (lines) => void lines.splice(0),
  longDashes(lines) {
    for (const at of [0, lines.length - 1]) if (lines[at] === '---') lines[at] = '—';
  },
  strayIndent(lines, pick) {
    const at = fieldAt(lines, pick);
    // Below a block or an object, an indented key is plainly part of it.
    if (at > 1 && /^\S+: [^>|]/.test(lines[at - 1]) && /^\S+: [^>|]/.test(lines[at]))
      lines[at] = [' ', '  ', '\t'][pick % 3] + lines[at];
  },
  pastedProse(lines, pick) {
    const at = pick % 2 ? fieldAt(lines, pick) : lines.lastIndexOf('---');
    const prose = PROSE[pick % PROSE.length];
    if (at < 2 || (prose.startsWith('- ') && !/^\S+: [^>|]/.test(lines[at - 1]))) return undefined;
    lines.splice(at, 0, prose);
    return prose;
  },
  lostSpace(lines, pick) {
    const at = fieldAt(lines, pick);
    if (at >= 0) lines[at] = lines[at].replace(/^(name|trigger|description): (?=\w)/, '$1:');
  },
  titleAbove: (lines) => {
    lines.unshift('# My notes');
    return '# My notes';
  },
};

function fieldAt(lines, pick) {
  const starts = lines.flatMap((line, at) => (/^[a-z][\w-]*:/.test(line) ? at : []));
  return starts[pick % starts.length] ?? -1;
}

const PLACES = {
  skill: (name) => `.agents/skills/${name}/SKILL.md`,
  rule: (name) => `.agents/rules/${name}.md`,
  workflow: (name) => `.agents/workflows/${name}.md`,
  agent: (name) => `.agents/agents/${name}.md`,
};

const damages = fc.array(fc.tuple(fc.constantFrom(...Object.keys(DAMAGES)), fc.nat(99)), {
  minLength: 1,
  maxLength: 2,
});
const recipes = fc.tuple(fc.constantFrom(...ORIGINALS), damages, fc.boolean());

/** `{ name, text, fields, prose }`: the fields and the lines of instructions that the author meant. */
export function damagedMarkdown(seed, amount) {
  return fc.sample(recipes, { seed, numRuns: amount }).map(([{ kind, text }, chosen, crlf], at) => {
    const original = split(text.replace(/^name: .*/m, `name: item-${at}`));
    const lines = ['---', ...original.yaml.trimEnd().split('\n'), '---'];
    const pasted = chosen.flatMap(([damage, pick]) => DAMAGES[damage](lines, pick) ?? []);
    const damaged = [...lines, original.body].join('\n');
    // Damage can leave valid YAML that says something else. That is then what the file says.
    const { fields, body } = split(damaged) ?? {
      fields: lines.length > 1 ? original.fields : {},
      body: [...pasted, original.body].join('\n'),
    };
    return {
      name: PLACES[kind](`item-${at}`),
      text: crlf ? damaged.replaceAll('\n', '\r\n') : damaged,
      fields,
      prose: body.split('\n').filter((line) => /\w/.test(line) && damaged.includes(line)),
    };
  });
}

const HOOKS = {
  guard: { PreToolUse: [{ matcher: 'run_command', hooks: [{ command: 'true guard', timeout: 5 }] }] },
  done: { enabled: false, Stop: [{ command: 'true done' }] },
};
const SERVERS = {
  mcpServers: {
    docs: { command: 'docs', args: ['--port', '80'], enabled: false },
    web: { serverUrl: 'https://example.com/mcp' },
  },
};

const JSON_DAMAGES = [
  (line) => line.replace(/,$/, ''),
  (line) => line.replace(/(["}\]\w])$/, '$1,'),
  (line) => line.replace(/"([^"]*)"/, '“$1”'),
  (line) => `${line} // keep this remark`,
  (line) => `${line}\nNever push to main.`,
  (line) => line.replace('PreToolUse', 'BeforeTool').replace('"command"', '"cmd"').replace('serverUrl', 'httpUrl'),
  (line) => line.replace('"80"', '80').replace(': 5', ': "5"'),
];

/** `{ name, text, words }`: the words are values and remarks that no fix may lose. Each file is a plugin's, so that many fit in one project. */
export function damagedJson(seed, amount) {
  const edits = fc.array(fc.tuple(fc.constantFrom(...JSON_DAMAGES), fc.nat(99)), { minLength: 1, maxLength: 3 });
  return fc.sample(fc.tuple(fc.boolean(), edits), { seed, numRuns: amount }).map(([isHooks, chosen], at) => {
    const lines = JSON.stringify(isHooks ? HOOKS : SERVERS, null, 2).split('\n');
    for (const [damage, pick] of chosen) lines[pick % lines.length] = damage(lines[pick % lines.length]);
    const text = lines.join('\n').replace(/guard(?=["”]:)|done(?=["”]:)/g, `$&-${at}`);
    const words = ['true guard', 'true done', '--port', 'example.com/mcp', 'keep this remark', 'Never push to main.'];
    const plugin = `.agents/plugins/kit-${at}`;
    return {
      name: `${plugin}/${isHooks ? 'hooks' : 'mcp_config'}.json`,
      plugin,
      text,
      words: words.filter((word) => text.includes(word)),
    };
  });
}
