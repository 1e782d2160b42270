import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textIn } from '../../server/src/base/span';
import { scriptsOf } from '../../server/src/model/hook-command';
import { handlersIn } from '../../server/src/model/hooks';
import { parseCommandLine } from '../../server/src/syntax/shell';
import { pathOf, projectOf } from '../support/memory.mjs';
import { guard, HOOKS, json } from '../support/samples.mjs';

function scripts(command, name = HOOKS) {
  const contents = { [name]: json({ guard: guard(command) }), '.agents/plugins/kit/plugin.json': '{}' };
  const file = projectOf(contents).fileAt(pathOf(name));
  return scriptsOf(file, handlersIn(file.root)[0]).map((script) => ({ ...script, at: textIn(file.text, script.span) }));
}

test.each([
  ['node hooks/a.mjs --flag b.js', ['/repo/.agents/hooks/a.mjs']],
  ['./a.sh', ['/repo/.agents/a.sh']],
  ['/usr/bin/env X=1 python3 -u -X utf8 "my hooks/a.py"', ['/repo/.agents/my hooks/a.py']],
  ['node --require ./first.cjs --no-warnings a.js', ['/repo/.agents/a.js']],
  ['bash -euo pipefail ../a.sh 2>&1', ['/repo/a.sh']],
  ["sh -c 'node a.js'", ['/repo/.agents/a.js']],
  ['cd .. && sh a.sh; sh b#.sh # c.sh', ['/repo/a.sh', '/repo/b#.sh']],
  ['sh ~/a.sh | sh $HOME/b.sh', ['/home/me/a.sh', '/home/me/b.sh']],
  ['node hooks\\a.js', ['/repo/.agents/hooks/a.js']],
  ['uv run a.py', ['/repo/.agents/a.py']],
  ['powershell -NoProfile -ExecutionPolicy Bypass -File a.ps1', ['/repo/.agents/a.ps1']],
  ['node 2>errors.log a.js', ['/repo/.agents/a.js']],
])('%s runs %j', (command, paths) => expect(scripts(command).map(({ path }) => path)).toEqual(paths));

test.each([
  'node -e "require(\'./a.js\')"',
  'python3 -m tools.guard',
  'bun run lint',
  'npx prettier a/b.js',
  'echo hooks/a.sh > logs/a.log',
  'sh "$(git rev-parse --show-toplevel)/a.sh"',
  'sh `pwd`/a.sh',
  'sh $PLUGIN_ROOT/a.sh',
  'sh "${ROOT:-${OTHER:-.}}/a.sh"',
  'node %TOOLS%\\a.js',
  'cd "$DIR" && sh a.sh',
  'HOME=/x; sh $HOME/a.sh',
  'if [ -f a.sh ]; then sh a.sh; fi',
  'sh hooks/*.sh',
  'python3 - <<END\nx/y\nEND',
  'sh "a.sh',
])('%s is not guessed at', (command) => expect(scripts(command)).toEqual([]));

test('PLUGIN_ROOT is known in a plugin', () => {
  const [script] = scripts('node "${PLUGIN_ROOT}/a.js"', '.agents/plugins/kit/hooks.json');
  expect(script).toMatchObject({ path: '/repo/.agents/plugins/kit/a.js', at: '/a.js', isRelative: false });
});

test.each([
  ['[ -f a.sh ] && sh a.sh', true],
  ['sh a.sh || true', true],
  ['make guard && ./guard', true],
  ['python3 a.py || python a.py', false],
  ['cat | sh a.sh', false],
])('in %s the script may be absent: %s', (command, expected) => expect(scripts(command)[0].mayBeAbsent).toBe(expected));

test('no text makes the reader throw', () => {
  const unit = fc.constantFrom(...'a $ { } ( ) " \' \\ ` # ; & | < > * \n = ${ sh'.split(' '), ' ');
  const reads = (line) => Array.isArray(parseCommandLine(line).commands);
  fc.assert(fc.property(fc.string({ unit, maxLength: 12 }), reads), { seed: 1, numRuns: 5000 });
});
