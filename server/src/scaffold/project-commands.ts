import { childPath, pathsUpFrom } from '../base/paths';
import type { Context } from '../model/context';
import { readJson } from '../model/read-json';
import { field, stringOf } from '../syntax/node';

export const TASKS = ['build', 'test', 'lint'] as const;
export type ProjectCommands = Partial<Record<(typeof TASKS)[number], string>>;

const NODE_MANAGERS = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
] as const;

/** The commands that the project's own files point to. Its own tasks come before its language's usual ones. */
export function projectCommandsOf({ files, folder, repository, windows }: Context): ProjectCommands {
  const names = [...files.list(folder).keys()];
  const has = (...wanted: string[]): boolean => wanted.some((name) => names.includes(name));
  const textOf = (...wanted: string[]): string =>
    wanted.map((name) => files.read(childPath(folder, name)).text ?? '').join('\n');
  const tasksOf = (run: string, isDefined: (task: string) => boolean): ProjectCommands =>
    Object.fromEntries(TASKS.filter(isDefined).map((task) => [task, `${run} ${task}`]));
  const targetsIn = (text: string) => (task: string) => new RegExp(`^${task}[ \\t]*:(?!=)`, 'm').test(text);
  const scriptsIn = (name: string, key: string) => (task: string) => {
    const script = field(field(readJson(files, childPath(folder, name))?.root, key), task);
    // What "npm init" writes can only fail.
    return !!script && !stringOf(script)?.includes('no test specified');
  };
  const wrapped = (wrapper: string, tool: string): string => (has(wrapper) ? (windows ? '' : './') + wrapper : tool);

  const isLocked = (name: string): boolean =>
    pathsUpFrom(folder, repository()).some((level) => files.exists(childPath(level, name)));
  const node = NODE_MANAGERS.find(([lock]) => isLocked(lock))?.[1] ?? 'npm';
  const poetry = has('poetry.lock') ? 'poetry run ' : '';
  const python = isLocked('uv.lock') ? 'uv run ' : poetry;
  const pythonFiles = textOf('pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt');
  const [gradle, maven] = [wrapped('gradlew', 'gradle'), wrapped('mvnw', 'mvn')];
  const dart = /^\s*flutter:/m.test(textOf('pubspec.yaml')) ? 'flutter' : 'dart';

  const candidates: (ProjectCommands | false)[] = [
    tasksOf(`${node} run`, scriptsIn('package.json', 'scripts')),
    tasksOf('deno task', scriptsIn('deno.json', 'tasks')),
    tasksOf('composer run', scriptsIn('composer.json', 'scripts')),
    tasksOf('make', targetsIn(textOf('Makefile', 'makefile'))),
    tasksOf('just', targetsIn(textOf('justfile', 'Justfile'))),
    has('Cargo.toml') && { build: 'cargo build', test: 'cargo test', lint: 'cargo clippy' },
    has('go.mod') && { build: 'go build ./...', test: 'go test ./...', lint: 'go vet ./...' },
    (has('pytest.ini', 'conftest.py') || /\bpytest\b/.test(pythonFiles)) && { test: `${python}pytest` },
    has('manage.py') && { test: `${python}python manage.py test` },
    (has('ruff.toml', '.ruff.toml') || /\bruff\b/.test(pythonFiles)) && { lint: `${python}ruff check` },
    has('build.gradle', 'build.gradle.kts') && { build: `${gradle} assemble`, test: `${gradle} test` },
    has('pom.xml') && { build: `${maven} compile`, test: `${maven} test` },
    names.some((name) => /\.(slnx?|[cf]sproj)$/.test(name)) && { build: 'dotnet build', test: 'dotnet test' },
    has('Package.swift') && { build: 'swift build', test: 'swift test' },
    has('mix.exs') && { build: 'mix compile', test: 'mix test' },
    has('pubspec.yaml') && { test: `${dart} test`, lint: `${dart} analyze` },
    has('.rspec') && { test: 'bundle exec rspec' },
  ];
  return candidates.reduce<ProjectCommands>((chosen, later) => ({ ...later, ...chosen }), {});
}
