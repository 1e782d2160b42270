import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import writeFileAtomic from 'write-file-atomic';
import { importSource } from './bundle-options.mjs';

/** Compiles the schemas ahead of time: doing so at start-up would take longer than checking most projects. */
export async function generateValidators() {
  const { SCHEMAS } = await importSource('server/src/formats/schemas.ts');
  const ajv = new Ajv({
    allErrors: true,
    allowUnionTypes: true,
    messages: false,
    // Without it the code needs a helper from Ajv at run time, to count for a limit that a check reports anyway.
    unicode: false,
    logger: false,
    keywords: ['enumDescriptions'],
    schemas: SCHEMAS,
    code: { source: true, esm: true },
  });
  const names = Object.keys(SCHEMAS);
  const identifier = (name) => name.replaceAll('-', '_');
  const code = standaloneCode(ajv, Object.fromEntries(names.map((name) => [identifier(name), name])));
  const table = names.map((name) => `'${name}': ${identifier(name)}`).join(', ');
  await writeFileAtomic(
    'server/src/syntax/validators.generated.js',
    `${code}\nexport const validators = { ${table} };\n`,
  );
}
