// The files that a script needs beside itself.
import { parentOf, resolvePath } from '../base/paths';
import type { Files } from '../workspace/files';

export interface ScriptImport {
  /** It may not exist, if the import `isCertain`. */
  readonly path: string;
  /** The script cannot start without it. */
  readonly isCertain: boolean;
}

/** At the start of a line, so neither in a comment nor under a condition. */
const STATIC_IMPORT =
  /^(?:import\s+(?!type\b)(?:[^'";]*?\sfrom\s+)?|(?:const|let|var)\s[^=;]*=\s*require\()['"](\.\.?\/[^'"]+)['"]/gm;
const PYTHON_IMPORT = /^\s*(?:from|import)\s+\.?(\w[\w.]*)/gm;
/** Any word that may name a file, as in `source "$(dirname "$0")/lib.sh"` or `readFile('rules.json')`. */
const FILE_NAME = /(?:\.\.?\/)*(?:[\w-]+\/)*[\w-]+(?:\.\w+)+|\.\.?\/[\w/-]+/g;
const MODULE_ENDINGS = ['', '.js', '.ts', '.json', '/index.js', '/index.ts'];

function directImportsOf(files: Files, script: string): ScriptImport[] {
  const text = files.read(script).text ?? '';
  const found = (names: readonly string[]): string | undefined =>
    names.map((name) => resolvePath(parentOf(script), name)).find((path) => files.kind(path) === 'file');
  // TypeScript's "./lib.js" means lib.ts.
  const asModule = (name: string): string[] => [
    ...MODULE_ENDINGS.map((ending) => name + ending),
    name.replace(/js$/, 'ts'),
  ];
  const namesBy = (pattern: RegExp, isInLanguage: boolean): string[] =>
    isInLanguage ? [...text.matchAll(pattern)].map(([all, name = all]) => name) : [];
  const certain = namesBy(STATIC_IMPORT, /\.[cm]?[jt]s$/.test(script)).map((name) => ({
    path: found(asModule(name)) ?? resolvePath(parentOf(script), name),
    isCertain: true,
  }));
  const modules = namesBy(PYTHON_IMPORT, script.endsWith('.py')).map((name) => name.replaceAll('.', '/'));
  const likely = [
    ...modules.map((name) => found([`${name}.py`, `${name}/__init__.py`])),
    ...namesBy(FILE_NAME, true).map((name) => found(asModule(name))),
  ];
  return [...certain, ...likely.flatMap((path) => (path ? { path, isCertain: false } : []))];
}

const IS_SCRIPT = /\.(?:[cm]?[jt]s|py|sh|bash|rb|ps1)$/;
const MOST_FILES = 200;

/** With those of the scripts that it imports in turn. */
export function importsOf(files: Files, script: string): ScriptImport[] {
  const all = new Map<string, ScriptImport>([[script, { path: script, isCertain: true }]]);
  for (const { path, isCertain } of all.values())
    for (const each of path === script || IS_SCRIPT.test(path) ? directImportsOf(files, path) : [])
      if (!all.has(each.path) && all.size < MOST_FILES)
        all.set(each.path, { ...each, isCertain: isCertain && each.isCertain });
  return [...all.values()].slice(1);
}
