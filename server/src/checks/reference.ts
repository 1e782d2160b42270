// The page of a check, for `agylens explain`, for the editor and for docs/checks.md.
import { SETTINGS_FILE } from '../formats/settings';
import { EVIDENCE } from '../platform/evidence';
import { rowOf } from '../platform/kinds';
import { DEFAULT_ROOT, GLOBAL_ROOT, PERSONAL_ROOT } from '../platform/layout';
import type { Check, Description, Example } from './check';
import { CHECKS } from './registry';
import { CHECK_FAILED } from './run';

export type Documented = Check | Omit<Description, 'bad' | 'good'>;

export const DOCUMENTED: readonly Documented[] = [...CHECKS, CHECK_FAILED].sort((a, b) => (a.id < b.id ? -1 : 1));

const EXAMPLE_PATHS: Partial<Record<string, string>> = {
  skill: `${DEFAULT_ROOT}/skills/tidy/SKILL.md`,
  rule: `${DEFAULT_ROOT}/rules/style.md`,
  context: 'AGENTS.md',
  workflow: `${DEFAULT_ROOT}/workflows/ship.md`,
  agent: `${DEFAULT_ROOT}/agents/auditor.md`,
  hooks: `${DEFAULT_ROOT}/hooks.json`,
  'hook-tests': `${DEFAULT_ROOT}/hooks.test.yaml`,
  mcp: `${DEFAULT_ROOT}/mcp_config.json`,
  plugin: `${DEFAULT_ROOT}/plugins/kit/plugin.json`,
  manifest: `${DEFAULT_ROOT}/skills.json`,
  sidecar: `~/${GLOBAL_ROOT}/sidecars/daily/sidecar.json`,
  config: PERSONAL_ROOT.file,
  agylens: SETTINGS_FILE,
};

const examplePathOf = (kind = ''): string => EXAMPLE_PATHS[kind] ?? `${DEFAULT_ROOT}/${rowOf(kind)?.folder}/example.md`;

export const filesOfExample = (check: Check, example: Example): Readonly<Record<string, string>> =>
  typeof example === 'string' ? { [examplePathOf(check.on[0])]: example } : example;

const FILES_SHOWN = 3;
const STRENGTHS = {
  runtime: 'measured on Google’s runtime',
  official: 'documented',
  measured: 'measured by a third party',
  reported: 'reported by users',
  own: 'our own limit or advice',
};

const indented = (text: string): string => text.replace(/^(?=.)/gm, '    ');

function showExample(label: string, files: Readonly<Record<string, string>>): string[] {
  const entries = Object.entries(files);
  const blocks = entries.slice(0, entries.length > FILES_SHOWN ? 1 : FILES_SHOWN).map(([path, text]) => {
    const body = text.startsWith('-> ') ? `(a link to ${text.slice(3)})` : text.trimEnd();
    return `\`${path}\`\n\n${indented(body)}`;
  });
  return [
    `${label}: ${blocks.join('\n\n')}`,
    ...(entries.length > FILES_SHOWN ? [`And ${entries.length - 1} more such files.`] : []),
  ];
}

/** Markdown that also reads well as plain text. `said` is what the check says about its wrong example. */
export function referenceOf(check: Documented, heading = '#', said: readonly string[] = []): string {
  const { id, severity, summary, why } = check;
  const evidence = EVIDENCE[check.evidence];
  const examples =
    'bad' in check
      ? [
          ...showExample('Wrong', filesOfExample(check, check.bad)),
          ...(said.length > 0 ? [`Agylens says:\n\n${indented(said.join('\n'))}`] : []),
          ...showExample('Right', filesOfExample(check, check.good)),
        ]
      : [];
  const source = evidence.source.startsWith('https:') ? `: <${evidence.source}>` : '';
  return `${[`${heading} ${id}`, `**${severity}**. ${summary} ${why}`, ...examples, `Basis: ${STRENGTHS[evidence.strength]}${source}.`].join('\n\n')}\n`;
}
