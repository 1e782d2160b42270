import { importSource } from './bundle-options.mjs';

const firstSentence = (text) => text.split(/(?<=\.) (?=[A-Z])/)[0];

/** The committed files that follow from the source, by path. */
export async function generatedFiles() {
  const { SCHEMAS } = await importSource('server/src/formats/schemas.ts');
  const { DOCUMENTED, referenceOf } = await importSource('server/src/checks/reference.ts');
  const { NEWEST, FACTS_DATE } = await importSource('server/src/platform/builds.ts');
  const { saidAbout } = await importSource('test/support/examples.mjs');
  const schemas = Object.entries(SCHEMAS).map(([name, schema]) => [
    `schemas/${name}.schema.json`,
    `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', ...schema }, null, 2)}\n`,
  ]);
  const reference = [
    '# Checks\n',
    '<!-- `npm run generate` writes this page from the checks. -->\n',
    'An **error** means that Antigravity drops, cuts or misreads something. A **warning** is disputed, depends on the version, or leaves an item without effect. **info** and **hint** are notes. `agylens explain ID` prints one entry, and [Configuration](configuration.md) shows how to change a severity.\n',
    `Severities are those with no [target](configuration.md#targets): for IDE ${NEWEST.ide}, app ${NEWEST.app} and CLI ${NEWEST.cli}, as of ${FACTS_DATE}. The last line of an entry says whether it is [measured](loading.md#what-is-measured), documented or reported.\n`,
    'In the examples, `«»` marks the range of the finding and `{{...}}` stands for what it describes.\n',
    '| Check | Severity | Problem |\n|---|---|---|',
    ...DOCUMENTED.map(
      ({ id, severity, summary }) =>
        `| [${id}](#${id.replace('/', '')}) | ${severity} | ${firstSentence(summary).replaceAll('|', '\\|')} |`,
    ),
    '',
    ...DOCUMENTED.map((check) => referenceOf(check, '##', saidAbout(check))),
  ];
  return Object.fromEntries([...schemas, ['docs/checks.md', reference.join('\n')]]);
}

/** One page for each check, which diagnostics link to. */
export async function checkPages() {
  const { DOCUMENTED, referenceOf } = await importSource('server/src/checks/reference.ts');
  return Object.fromEntries(DOCUMENTED.map((check) => [`dist/checks/${check.id}.md`, referenceOf(check)]));
}
