// The formats of Agylens's own files.
import { HOSTS } from '../other-hosts/skills';
import { BUILD_FORM } from '../platform/builds';
import { choice, list, map, record, text } from '../platform/schemas/schema';

export const SETTINGS_FILE = '.agylens.json';
/** Beside `hooks.json`. */
export const HOOK_TESTS_FILE = 'hooks.test.yaml';

export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

const checks = map('A severity for each check id, or "off".', choice('The severity.', ['off', ...SEVERITIES]));
const PATTERNS = 'Patterns as in .gitignore, from the folder of this file.';

export const settings = record(
  'Agylens settings for this project, the same in the editor and on the command line.',
  {
    $schema: text('The address of this schema.'),
    checks,
    ignore: list(`Paths to report nothing on. ${PATTERNS}`),
    overrides: list(
      'Severities for some paths. Later entries win.',
      record(
        'Severities for some paths.',
        { files: list(PATTERNS), checks },
        { required: ['files', 'checks'], additionalProperties: false },
      ),
    ),
    tools: list('Tool names to accept besides those that Agylens knows.'),
    events: list('Hook events to accept besides those that Agylens knows.'),
    hosts: list('The tools that your skills must work in.', choice('A host.', HOSTS), { default: ['antigravity'] }),
    targets: list(`The builds of Antigravity that your team uses. Statuses are for the first. Each is ${BUILD_FORM}.`),
  },
  { additionalProperties: false },
);
