import { expect, test } from 'vitest';
import { json, prose, rule, RULE, skill, SKILL } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

const FILES = {
  [SKILL]: skill(),
  '~/.gemini/config/skills/tidy/SKILL.md': skill(),
  'AGENTS.md': prose(8000),
  [RULE]: rule('trigger: always'),
  '.agents/rules/sql.md': rule('trigger: glob\nglobs: "*.py,*.sql"'),
  '.agents/rules/api.md': rule('trigger: model_decision\ndescription: For endpoints.'),
};

test('the tree gives each status, its reason and the budgets', () => {
  const { stdout } = sandbox(FILES).run('list');
  expect(stdout).toContain(
    '└─ ↓ tidy (shadowed, global)  ~/.gemini/config/skills/tidy/SKILL.md\n     The skill in .agents/skills/tidy/SKILL.md has the same name and wins.',
  );
  expect(stdout).toContain('███░░░░░░░░░░░░░░░░░ 2,667 of 20,000 tokens (14%)');
  expect(stdout).toMatch(/In the IDE 2.6.0: 4 items active, 1 dropped\.\n$/);
});

test('--for gives the rules in context, with the pattern, then those that the model may pick', () => {
  const project = sandbox(FILES);
  expect(project.run('list', '--for', 'db/new.sql').stdout).toMatch(
    /In context\n.*AGENTS\.md.*\n.*sql \(matches \*\.sql\)[^]*may pick\n.*api[^]*Dropped\n.*style/,
  );
  const applying = project.json('list', '--for', 'db/new.sql').items.filter(({ applies }) => applies);
  expect(applying.map(({ name }) => name)).toEqual(['AGENTS.md', 'sql']);
});

test('a schedule is shown in words, with its next runs', () => {
  const project = sandbox({
    '~/.gemini/config/sidecars/daily/sidecar.json': json({
      builtin: 'schedule',
      args: ['CRON_TZ=Asia/Tokyo 30 9 * * 1', 'make'],
    }),
  });
  expect(project.run('list', '--surface', 'app').stdout).toMatch(
    /At 09:30, only on Monday \(Asia\/Tokyo\)[^]*Next: Monday.* at 09:30; Monday/,
  );
});
