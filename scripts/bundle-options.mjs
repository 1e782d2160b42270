import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

/** `import text from './file?raw'`, as Vitest has it built in. */
const rawImports = {
  name: 'raw',
  setup(builder) {
    builder.onResolve({ filter: /\?raw$/ }, (args) => ({
      path: path.resolve(args.resolveDir, args.path.slice(0, -'?raw'.length)),
      namespace: 'raw',
    }));
    builder.onLoad({ filter: /./, namespace: 'raw' }, (args) => ({
      contents: fs.readFileSync(args.path),
      loader: 'text',
    }));
  },
};

/**
 * In Node 20, an object that starts with a spread gets a new hidden class each time. That makes js-yaml's parser,
 * whose state is one, three times as slow; with the one option that we pass spelt out, it keeps one class.
 */
const steadyParserState = {
  name: 'steady-parser-state',
  setup(builder) {
    builder.onLoad({ filter: /js-yaml\.mjs$/ }, (args) => {
      const source = fs.readFileSync(args.path, 'utf8');
      const spread = /\.\.\.DEFAULT_PARSER_OPTIONS,\s*\.\.\.options,/;
      if (!spread.test(source)) throw new Error('js-yaml has changed: update or remove steadyParserState.');
      return { contents: source.replace(spread, "filename: '', maxDepth: options.maxDepth,") };
    });
  },
};

export const bundleOptions = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  logLevel: 'warning',
  // The launcher's script has no loader for a real import(), and the editor lends `vscode` only to `require`.
  supported: { 'dynamic-import': false },
  // The default build of jsonc-parser hides its imports from a bundler.
  mainFields: ['module', 'main'],
  // The Node build of yaml reads an environment variable for every token, and prints when it is set.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  plugins: [rawImports, steadyParserState],
};

/** The exports of a TypeScript file or of esbuild's `stdin`, for scripts that work from the product's own data. */
export async function importSource(entry) {
  const { outputFiles } = await build({
    ...bundleOptions,
    ...(typeof entry === 'string' ? { entryPoints: [entry] } : { stdin: entry }),
    write: false,
  });
  const module = { exports: {} };
  new Function('module', 'exports', 'require', outputFiles[0].text)(
    module,
    module.exports,
    createRequire(import.meta.url),
  );
  return module.exports;
}
