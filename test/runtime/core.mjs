// The product's core, for a script that runs outside Vitest.
import { importSource } from '../../scripts/bundle-options.mjs';
import { generateValidators } from '../../scripts/validators.mjs';

const MODULES = [
  'base/memo',
  'checks/reference',
  'checks/registry',
  'model/rule-text',
  'node/disk',
  'platform/builds',
  'platform/layout',
  'project/project',
  'resolve/applies',
  'resolve/budgets',
  'workspace/files',
];

await generateValidators();
export const core = await importSource({
  contents: MODULES.map((name) => `export * from './server/src/${name}';`).join('\n'),
  resolveDir: '.',
});
