import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { switchItems } from '../../server/src/switching/switch';
import { enableTools } from '../../server/src/switching/tools';
import { contentsOf, projectOf, projectOn, statuses, systemOf } from '../support/memory.mjs';
import {
  AGENT,
  guard,
  HOOKS,
  json,
  MCP,
  RULE,
  rule,
  servers,
  SKILL,
  skill,
  WORKFLOW,
  workflow,
} from '../support/samples.mjs';

const GLOBAL = '~/.gemini/config';
const MANIFEST = '.agents/skills.json';
const TWIN = `${GLOBAL}/skills/tidy/SKILL.md`;

function switched(contents, isChosen, on, reach = 'project', options = {}) {
  const project = projectOf(contents, options);
  const result = switchItems(project, project.configuration().items.filter(isChosen), on, reach);
  return { ...result, contents: contentsOf(result.change.files.system) };
}
const named =
  (wanted) =>
  ({ name }) =>
    name === wanted;
const isGlobal = ({ scope }) => scope === 'global';

function expectRoundTrip(contents, name, reach, options) {
  const off = switched(contents, named(name), false, reach, options);
  expect(off.items).toHaveLength(1);
  expect(statuses(off.contents, options)).toContainEqual(expect.stringMatching(` ${name} disabled$`));
  expect(switched(off.contents, named(name), true, reach, options).contents).toEqual(contentsOf(systemOf(contents)));
}

describe('switching off and on again leaves every byte as it was', () => {
  const plugin = (root) => ({
    [`${root}/plugins/kit/plugin.json`]: json({ name: 'kit' }),
    [`${root}/plugins/kit/skills/a/SKILL.md`]: skill('a'),
  });
  const config = (plugins) => ({ ...plugin(GLOBAL), [`${GLOBAL}/config.json`]: json({ theme: 'dark', plugins }) });
  test.each([
    ['a skill', 'tidy', { [SKILL]: skill() }],
    ['a skill whose manifest is mentioned', 'tidy', { [SKILL]: skill(), 'AGENTS.md': `See \`${MANIFEST}\`.\n` }],
    ['a dropped skill', 'tidy', { [SKILL]: 'No frontmatter.\n' }],
    ['a rule', 'style', { [RULE]: rule() }],
    ['a workflow', 'ship', { [WORKFLOW]: workflow() }],
    ['an agent', 'auditor', { [AGENT]: skill('auditor') }],
    ['a hook', 'guard', { [HOOKS]: json({ guard: guard() }) }],
    ['a hook with its flag', 'guard', { [HOOKS]: json({ guard: { enabled: true, ...guard() } }) }],
    ['a server', 'docs', { [MCP]: servers({ docs: { command: 'docs' } }) }],
    ['a server on one line', 'docs', { [MCP]: '\uFEFF{"mcpServers":{"docs":{"command":"docs",}}} // Ours\r\n' }],
    ['a server with its flag', 'docs', { [MCP]: servers({ docs: { command: 'docs', disabled: false } }) }],
    ['a plugin', 'kit', plugin('.agents')],
    ['a global plugin here', 'kit', plugin(GLOBAL)],
    ['a global plugin everywhere', 'kit', plugin(GLOBAL), 'global'],
    ['a global plugin beside others', 'kit', config({ other: { enabled: true } }), 'global'],
    ['a global plugin with its flag', 'kit', config({ kit: { enabled: true } }), 'global'],
    ['a global skill everywhere', 'tidy', { [TWIN]: skill() }, 'global'],
  ])('%s', (_, name, contents, reach) => expectRoundTrip(contents, name, reach));

  test('a sidecar', () => {
    const contents = {
      [`${GLOBAL}/sidecars/sum/sidecar.json`]: json({ command: 'sum' }),
      [`${GLOBAL}/config.json`]: json({ sidecars: { sum: { enabled: true } } }),
    };
    expectRoundTrip(contents, 'sum', 'global', { surface: 'app' });
  });

  test('in a manifest of any layout', () => {
    const layouts = fc.record({
      names: fc.option(fc.subarray(['old', 'older', 'oldest'])),
      hasEntries: fc.boolean(),
      indent: fc.constantFrom('', '  ', '\t'),
      comma: fc.constantFrom('', ','),
      comment: fc.constantFrom('', ' /* Why. */', ' // Why.'),
      lineEnd: fc.constantFrom('\n', '\r\n'),
    });
    fc.assert(
      fc.property(layouts, ({ names, hasEntries, indent, comma, comment, lineEnd }) => {
        const isRestorable = names ? !(hasEntries && !indent && names.length === 0) : hasEntries;
        fc.pre(isRestorable && (!!indent || !comment.includes('//')));
        const block = (open, members, close, depth) => {
          const gap = (level) => (indent ? lineEnd + indent.repeat(level) : '');
          return members.length > 0
            ? open + gap(depth) + members.join(`,${gap(depth) || ' '}`) + comma + comment + gap(depth - 1) + close
            : open + close;
        };
        const exclude = names
          ? [
              `"exclude": ${block(
                '[',
                names.map((name) => `"${name}"`),
                ']',
                2,
              )}`,
            ]
          : [];
        const text = block('{', [...(hasEntries ? ['"entries": []'] : []), ...exclude], '}', 1) + lineEnd;
        expectRoundTrip({ [SKILL]: skill(), [MANIFEST]: text }, 'tidy');
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe('twins', () => {
  const twins = { [SKILL]: skill(), [TWIN]: skill() };

  test.each(['project', 'global'])('a global skill that is off (%s) hides none that a project gains later', (reach) => {
    const { contents } = switched({ [TWIN]: skill() }, isGlobal, false, reach);
    expect(statuses({ ...contents, [SKILL]: skill() })).toEqual(['skill tidy active', 'skill tidy disabled']);
  });

  test('nor does one in ~/.agents, whose path ends as a project’s does', () => {
    const options = { surface: 'cli' };
    const { contents } = switched({ '~/.agents/skills/tidy/SKILL.md': skill() }, isGlobal, false, 'global', options);
    expect(statuses({ ...contents, [SKILL]: skill() }, options)).toEqual(['skill tidy active', 'skill tidy disabled']);
  });

  test('switching off the project’s says that the global one takes over', () => {
    const { contents, successors } = switched(twins, (item) => !isGlobal(item), false);
    expect(JSON.parse(contents[MANIFEST])).toEqual({ exclude: ['.agents/skills/tidy'] });
    expect(successors).toMatchObject([{ scope: 'global' }]);
  });

  test('switching on one of two that a filter hides leaves the other off', () => {
    const { contents } = switched(
      { ...twins, [MANIFEST]: json({ exclude: ['tidy'] }) },
      (item) => !isGlobal(item),
      true,
    );
    expect(statuses(contents)).toEqual(['skill tidy active', 'skill tidy disabled']);
  });
});

test.each([
  [{ 'AGENTS.md': 'Be brief.\n' }, false, 'project', /No manifest can exclude AGENTS.md/],
  [{ [SKILL]: skill() }, false, 'global', /project’s own/],
  [{ [`${GLOBAL}/hooks.json`]: json({ guard: guard() }) }, false, 'project', /add --global/],
  [{ [TWIN]: skill(), [`${GLOBAL}/skills.json`]: json({ exclude: ['tidy'] }) }, true, 'project', /add --global/],
])('says why an item stays as it is, and writes nothing (%#)', (contents, on, reach, reason) => {
  const { change, skipped } = switched(contents, () => true, on, reach);
  expect(change.steps).toEqual([]);
  expect([...skipped.keys()]).toEqual([expect.stringMatching(reason)]);
});

test.each(['{ "exclude": [', '\uFEFF{}', '{ "entries": "team" }'])('leaves the manifest %j alone', (text) => {
  expect(() => switched({ [SKILL]: skill(), [MANIFEST]: text }, named('tidy'), false)).toThrow(/not valid/);
});

test('tools count from the cache, and only those that are chosen', () => {
  const cached = (name) => [
    `~/.gemini/antigravity/mcp/docs/${name}.json`,
    json({ name, description: 'x'.repeat(300), parameters: {} }),
  ];
  const entry = { command: 'docs', disabledTools: ['drop'], tools: { read: { eager: true } } };
  const project = projectOf({
    [MCP]: servers({ docs: entry }),
    ...Object.fromEntries(['read', 'list', 'drop'].map(cached)),
  });
  const costIn = (each) => each.configuration().budgets.at(-1).used;
  expect(costIn(project)).toBe(103 + 2);
  const { system } = enableTools(project, project.configuration().items[0], ['list', 'drop']).files;
  expect(costIn(projectOn(system))).toBe(2 + 2);
});
