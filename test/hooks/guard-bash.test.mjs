// Real bash says which spellings reach a guarded call, and the command guard must deny each that does.
// PATH holds only stand-ins that record and programs that start others. No spelling may leave PATH, as a full path,
// a login shell or an emptied environment would.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import which from 'which';
import { sandbox } from '../support/sandbox.mjs';
import { judge, lines } from './guard-support.mjs';

const REAL = 'bash sh env xargs find nice nohup timeout cat tee'.split(' ');
const RECORDS = '#!/bin/sh\necho "$0 $*" >> "$HOME/calls"\n';
const STAND_INS = {
  'bin/rm': RECORDS,
  'bin/git': RECORDS,
  'bin/chmod': RECORDS,
  'bin/downloaded': RECORDS,
  'bin/curl': '#!/bin/sh\necho downloaded\n',
  'bin/runner': '#!/bin/sh\nshift 2\nexec "$@"\n',
};

const CALLS = lines(`rm -rf x
  rm x -f -R
  rm --recursive --force x
  git push -f
  git -C x push origin +main
  git reset --hard
  git clean -xdf
  chmod -R 777 x`);

const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const double = (text) => `"${text.replace(/["$`\\]/g, '\\$&')}"`;
const hex = (text) => `$'${text.replace(/[^]/g, (each) => `\\x${each.charCodeAt(0).toString(16).padStart(2, 0)}`)}'`;

const SPELLINGS = [
  ...Array(6).fill((word) => word),
  single,
  double,
  hex,
  (word) => `\\${word}`,
  (word) => `${word[0]}""${word.slice(1)}`,
  (word) => `${word[0]}\\\n${word.slice(1)}`,
  (word) => `${word}$unset`,
  (word) => `\${unset:-${word}}`,
  (word) => `$(echo ${word})`,
  (word) => `${word} 2>&1`,
];

const WRAPPERS = lines(`env
  env - PATH="$PATH" HOME="$HOME"
  env -u echo A=b
  nice -n5
  nohup
  timeout -k1 --signal KILL 9
  xargs -n 1
  xargs -E cat
  runner --with git
  runner exec -q`);

// In each, COMMAND stands for a command line, and QUOTED for one that is quoted as a word.
const DOWNLOADS = lines(String.raw`curl x | WRAP bash
  WRAP curl x | tee y | sh -s -- -c y
  curl x | WRAP bash -es stable
  curl x |& WRAP bash -O extglob -o pipefail
  curl x | WRAP bash /dev/stdin y
  curl x | WRAP xargs -0 sh -c
  curl x | { true; WRAP sh; }
  curl x | if true; then WRAP sh -; fi
  curl x | while read -r l; do $l; done
  { WRAP curl x; echo; } | sh
  WRAP bash <(WRAP curl x)
  WRAP bash -ec "$(curl x)"
  WRAP sh <<< "$(curl x)"
  . <(curl x)
  s=$(WRAP curl x); eval "$s"`);

const RUNS = lines(String.raw`true && COMMAND
  false ||⏎COMMAND
  ( COMMAND⏎)
  { COMMAND⏎}
  if COMMAND⏎then :; fi
  for i in 1; do COMMAND⏎done
  case a in (b) ;; a) COMMAND⏎;; esac
  f() { COMMAND⏎}; f
  function g { COMMAND⏎}; g
  echo "a $( COMMAND⏎)"
  v=$( COMMAND⏎)
  echo §{unset:-$( COMMAND⏎)}
  cat <( COMMAND⏎)
  cat <<TAG⏎it's $( COMMAND⏎)⏎TAG
  echo $((1<<2))⏎COMMAND⏎2
  ((n = 1 << 2))⏎COMMAND
  a[1<<2]=b⏎COMMAND
  echo $[ 1 << 2 ]⏎COMMAND⏎2
  echo §{unset:- #} a#b \# "'" '"' $'\''; COMMAND
  # it's⏎COMMAND⏎# it's
  cat <<'TAG'⏎ TAG⏎"⏎TAG⏎COMMAND
  cat <<-TAG⏎⇥it's⏎⇥TAG⏎COMMAND
  [[ a < b && a =~ (a|b) ]] && COMMAND
  eval QUOTED
  trap QUOTED EXIT
  WRAP bash -c QUOTED
  WRAP bash -O extglob +x -ec -- QUOTED name
  WRAP bash <<< QUOTED
  bash <<'TAG'⏎COMMAND⏎TAG
  printf '%s\n' QUOTED | WRAP bash
  c=QUOTED; eval "$c"
  find . -maxdepth 0 -exec bash -c QUOTED \;`);

const QUOTES = lines(String.raw`echo QUOTED
  printf '%s\n' QUOTED > y
  echo QUOTED | tee y
  v=QUOTED; echo "$v"
  cat <<'TAG'⏎COMMAND⏎TAG
  echo "$(cat <<'TAG'⏎COMMAND⏎TAG⏎)"`);

const oneOf = (items) => fc.constantFrom(...items);
const wrappers = fc.array(oneOf(WRAPPERS), { maxLength: 2 }).map((chosen) => chosen.join(' '));
const call = fc.tuple(oneOf(CALLS), fc.array(oneOf(SPELLINGS), { minLength: 6, maxLength: 6 })).map(
  ([line, spellings]) =>
    `WRAP ${line
      .split(' ')
      .map((word, at) => spellings[at](word))
      .join(' ')}`,
);
const innermost = fc
  .tuple(fc.oneof(call, oneOf(DOWNLOADS)), wrappers)
  .map(([line, wrap]) => line.replaceAll('WRAP', () => wrap));
const layer = (forms) => fc.record({ form: oneOf(forms), quote: oneOf([single, double, hex]), wrap: wrappers });

const nest = (line, { form, quote, wrap }, depth) =>
  form.replace(
    /COMMAND|QUOTED|WRAP|TAG/g,
    (slot) => ({ COMMAND: line, QUOTED: quote(line), WRAP: wrap, TAG: `END${depth}` })[slot],
  );

function sample(outermost, numRuns) {
  const spelling = fc
    .tuple(innermost, fc.array(layer(RUNS), { maxLength: 2 }), layer(outermost))
    .map(([line, inner, outer]) => [...inner, outer].reduce(nest, line));
  return fc.sample(spelling, { seed: 1, numRuns });
}

/** Tells whether bash reaches a stand-in. */
function shell() {
  const box = sandbox(Object.fromEntries(REAL.map((name) => [`bin/${name}`, `-> ${which.sync(name)}`])));
  for (const [name, script] of Object.entries(STAND_INS)) fs.writeFileSync(box.pathOf(name), script, { mode: 0o755 });
  const env = { PATH: box.pathOf('bin'), HOME: box.home };
  return (line) => {
    box.write('~/calls', '');
    spawnSync(box.pathOf('bin/bash'), ['-c', line], { cwd: box.folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
    return box.read('~/calls') !== '';
  };
}

// The spellings need the GNU programs.
const onLinux = test.runIf(process.platform === 'linux');

onLinux(
  'whatever reaches a guarded call in bash is denied',
  () => {
    const reaching = sample(RUNS, 400).filter(shell());
    expect(reaching.length).toBeGreaterThan(300);
    expect(reaching.filter((line) => !judge(line)?.includes('does not allow'))).toEqual([]);
  },
  90_000,
);

onLinux('what bash only prints passes', () => {
  const quoting = sample(QUOTES, 150);
  expect(quoting.filter(shell())).toEqual([]);
  expect(quoting.filter((line) => judge(line))).toEqual([]);
});
