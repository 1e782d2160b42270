// Libraries that most runs never need. Each becomes a file in dist/lib/ that loads on first use, so that the source
// keeps plain imports and synchronous calls.
import { posix } from 'node:path';
import { importSource } from './bundle-options.mjs';

/** `./mcp-sdk` is the module of server/src/node/mcp that gathers the SDK's entry points. */
const LIBRARIES = [
  'yaml',
  'markdown-it',
  'minisearch',
  're2js',
  'croner',
  'cronstrue',
  'diff',
  'smol-toml',
  'vscode-languageserver/node',
  './mcp-sdk',
];
const ALSO_KNOWN_AS = { 'vscode-languageserver': 'vscode-languageserver/node' };

const fileOf = (library) => `lib/${posix.normalize(library).split('/')[0]}.js`;
const entryOf = (library) => ({
  contents: `export ${['markdown-it', 'minisearch'].includes(library) ? '{ default }' : '*'} from '${library}';`,
  resolveDir: 'server/src/node/mcp',
});

const LANGUAGE_CLIENT = 'vscode-languageclient/node';

export const libraryBuilds = [...LIBRARIES, LANGUAGE_CLIENT].map((library) => ({
  stdin: entryOf(library),
  outfile: `dist/${fileOf(library)}`,
  external: ['vscode'],
}));

/** For the extension, whose own `import()` of the library then reads its file, after activation. */
export const withoutLanguageClient = {
  alias: { [LANGUAGE_CLIENT]: `./${fileOf(LANGUAGE_CLIENT)}` },
  external: ['vscode', `./${fileOf(LANGUAGE_CLIENT)}`],
};

export const onDemand = {
  name: 'on-demand',
  setup(builder) {
    const filter = new RegExp(`^(${[...LIBRARIES, ...Object.keys(ALSO_KNOWN_AS)].join('|').replaceAll('.', '\\.')})$`);
    builder.onResolve({ filter }, ({ path }) => ({ path: ALSO_KNOWN_AS[path] ?? path, namespace: 'on-demand' }));
    builder.onResolve({ filter: /^\.\/lib\//, namespace: 'on-demand' }, ({ path }) => ({ path, external: true }));
    builder.onLoad({ filter: /./, namespace: 'on-demand' }, async ({ path }) => {
      const getters = Object.keys(await importSource(entryOf(path))).map(
        (name) => `get ${name}() { return load().${name}; }`,
      );
      const load = `let loaded; const load = () => (loaded ??= require('./${fileOf(path)}'));`;
      return { contents: `${load} module.exports = { __esModule: true, ${getters.join(', ')} };` };
    });
  },
};
