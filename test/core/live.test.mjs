import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entryFor, pathOf, projectOf, projectOn, systemOf } from '../support/memory.mjs';
import { guard, HOOKS, json, MCP, rule, RULE, servers, skill, SKILL, workflow } from '../support/samples.mjs';

const CONTENTS = {
  [SKILL]: [skill(), skill('neat'), 'Text.\n', skill('tidy', '[g](guide.md)')],
  '.agents/skills/tidy/guide.md': ['Guide.\n'],
  '.agents/skills/team/neat/SKILL.md': [skill('neat')],
  '.agents/skills/linked': ['-> ../../shared/tidy', '-> linked', '-> ../../nowhere'],
  'shared/tidy/SKILL.md': [skill(), skill('shared')],
  '.agent': ['-> .agents', '-> shared'],
  '~/.gemini/config/skills/tidy/SKILL.md': [skill()],
  [RULE]: [rule(), rule('trigger: always'), rule(undefined, '@[g](../../docs/g.md)'), '-> ../../docs/g.md'],
  'docs/g.md': [rule(), '{{25,000 characters}}', '@[back](../.agents/rules/style.md)'],
  '.agents/workflows/tidy.md': [workflow()],
  '.agents/skills.json': [json({ entries: [{ path: '.agents/skills/team' }] }), json({ exclude: ['tidy'] }), '{'],
  [HOOKS]: [json({ guard: guard('./run.sh') }), json({ version: 1 })],
  '.agents/run.sh': ['#!/bin/sh\n', 'echo {}\n'],
  [MCP]: [servers({ a: { command: 'a', env: { T: '{{a real token}}' } } })],
  '.agents/plugins/kit/plugin.json': ['{}', json({ disabled: true })],
  '.agents/plugins/kit/rules/a.md': [rule()],
  'web/AGENTS.md': ['Web.\n'],
  '.gitignore': ['.agents/\n', 'web\n'],
  '.agylens.json': [json({ checks: { 'rule/unknown-trigger': 'off' } }), json({ ignore: ['web'] })],
};
const PLACES = [
  ...Object.keys(CONTENTS),
  '.agents',
  '.agents/skills',
  '.agents/skills/tidy',
  '_agents',
  'shared',
  'docs',
  'web',
  '.git',
  '~/.gemini',
];

const place = fc.constantFrom(...PLACES);
const write = fc.constantFrom(
  ...Object.entries(CONTENTS).flatMap(([name, texts]) => texts.map((text) => ({ write: name, text }))),
);
const action = fc.oneof(
  { arbitrary: write, weight: 6 },
  fc.record({ remove: place }),
  fc.record({ move: place, to: place }),
);

/** Acts on the disk, and tells `files` no more than a watcher would. */
function perform(system, files, { write, text, remove, move, to }) {
  const real = (name) => {
    const path = pathOf(name);
    const at = path.lastIndexOf('/');
    return projectOn(system).context.files.realPath(path.slice(0, at)) + path.slice(at);
  };
  if (write) {
    const path = real(write);
    const isEdit = system.typeOf(path) === 'file';
    const parents = path
      .split('/')
      .map((_, at, names) => names.slice(0, at).join('/'))
      .filter(Boolean);
    if (parents.some((parent) => (system.typeOf(parent) ?? 'folder') !== 'folder')) return;
    system.set(path, entryFor(write, text));
    if (isEdit) files.reread(path);
    else files.refresh([path]);
  } else if (remove) {
    const path = real(remove);
    if (system.typeOf(path)) system.set(path, null);
    files.refresh([path]);
  } else {
    const [from, target] = [real(move), real(to)];
    if (
      !system.typeOf(from) ||
      system.typeOf(target) ||
      system.typeOf(target.replace(/\/[^/]*$/, '')) !== 'folder' ||
      target.startsWith(`${from}/`)
    )
      return;
    const copy = (a, b) => {
      const type = system.typeOf(a);
      if (type === 'file') system.set(b, { type, content: system.read(a) });
      else system.set(b, type === 'link' ? { type, target: system.readLink(a) } : { type });
      for (const name of type === 'folder' ? (system.list(a)?.keys() ?? []) : []) copy(`${a}/${name}`, `${b}/${name}`);
    };
    copy(from, target);
    system.set(from, null);
    files.refresh([from, target]);
  }
}

const stateOf = (project) => ({
  findings: project
    .findings()
    .map(({ check, severity, path, span, message, fixes }) => [
      check,
      severity,
      path,
      span,
      message,
      fixes.map(({ title }) => title),
    ]),
  items: project
    .configuration()
    .items.map(({ kind, name, path, status, reason, cost }) => [kind, name, path, status, reason, cost]),
});

test('after any edits, creates, moves and deletes, the live state equals a fresh load', () => {
  fc.assert(
    fc.property(fc.array(action, { minLength: 10, maxLength: 40 }), (actions) => {
      const system = systemOf({});
      const live = projectOn(system);
      for (const each of actions) {
        stateOf(live);
        perform(system, live.context.files, each);
        expect(stateOf(live)).toEqual(stateOf(projectOn(system)));
      }
    }),
    { seed: 20270102, numRuns: 60 },
  );
});

test('a file’s findings before a scan equal those after it', () => {
  fc.assert(
    fc.property(fc.array(write, { minLength: 5, maxLength: 20 }), (writes) => {
      const contents = Object.fromEntries(
        writes.filter(({ text }) => !text.startsWith('-> ')).map(({ write, text }) => [write, text]),
      );
      const scanned = projectOf(contents);
      scanned.findings();
      const messages = (project, name) => project.analysisAt(pathOf(name))?.findings.map(({ message }) => message);
      for (const name of Object.keys(contents))
        expect(messages(projectOf(contents), name)).toEqual(messages(scanned, name));
    }),
    { seed: 20270102, numRuns: 60 },
  );
});

test('an edit reads one file again, and leaves the others’ results as they were', () => {
  const system = systemOf({ [SKILL]: skill(), [RULE]: rule() });
  const touched = [];
  const spy = new Proxy(system, {
    get: (target, name) => (path) => {
      touched.push(path);
      return target[name](path);
    },
  });
  const project = projectOn(spy);
  project.findings();
  const before = project.analysisAt(pathOf(SKILL));
  touched.length = 0;
  system.set(pathOf(RULE), entryFor(RULE, rule('trigger: manual')));
  project.context.files.reread(pathOf(RULE));
  expect(project.configuration().items.at(-1).trigger).toBe('manual');
  expect(project.analysisAt(pathOf(SKILL))).toBe(before);
  expect(new Set(touched)).toEqual(new Set([pathOf(RULE)]));
});

test('an edit to a body leaves the configuration as it is, and shows in the stamp unless it is a skill’s', () => {
  const system = systemOf({
    [SKILL]: skill(),
    [RULE]: rule('trigger: manual'),
    '.agents/hooks.test.yaml': 'tests: []\n',
  });
  const project = projectOn(system);
  const edit = (name, text) => {
    const [configuration, stamp] = [project.configuration(), project.textRevision()];
    system.set(pathOf(name), entryFor(name, text));
    project.context.files.reread(pathOf(name));
    return [project.configuration() === configuration, project.textRevision() === stamp];
  };
  expect(edit(SKILL, skill('tidy', 'More.'))).toEqual([true, true]);
  expect(edit(RULE, rule('trigger: manual', 'More.'))).toEqual([true, false]);
  expect(edit('.agents/hooks.test.yaml', '# Soon.\ntests: []\n')).toEqual([true, false]);
});
