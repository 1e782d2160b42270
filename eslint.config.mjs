import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of `server/src` that form the core. Each may import only those before it. */
const CORE = [
  'base',
  'platform',
  'protocol',
  'other-hosts',
  'formats',
  'syntax',
  'workspace',
  'model',
  'resolve',
  'checks',
  'project',
  'references',
  'gate',
  'scaffold',
  'usage',
  'switching',
  'views',
  'editing',
  'hook-run',
  'probe',
  'doctor',
  'migrate',
];
const FRONT_ENDS = ['node', 'lsp', 'cli'];

const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const folders = (names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'Imports point one way: see docs/architecture.md.',
});
const hostApis = { regex: '^(node:|vscode)', message: 'The core does no I/O and knows no editor.' };

export default defineConfig(
  { ignores: ['dist', 'out', '.cache', '.vscode-test', '**/*.generated.js'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-nested-ternary': 'error',
      'no-sequences': ['error', { allowInParentheses: false }],
    },
  },
  { files: ['test/editor/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  CORE.map((name, at) => forbid([`server/src/${name}/**`], hostApis, folders([...CORE.slice(at + 1), ...FRONT_ENDS]))),
  forbid(['server/src/node/**'], folders(['lsp', 'cli'])),
  forbid(['server/src/lsp/**'], folders(['cli'])),
  forbid(['server/src/cli/**'], folders(['lsp'])),
  forbid(['client/**'], { regex: 'server/src/(?!protocol/)', message: 'The client knows only the protocol.' }),
);
