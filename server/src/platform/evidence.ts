export interface Evidence {
  /** `runtime` is our own test on Google's runtime; `measured` is a third party's test; `reported` is a user's account; `own` is a limit or advice of Agylens. */
  readonly strength: 'runtime' | 'official' | 'measured' | 'reported' | 'own';
  readonly source: string;
}

const docs = (page: string): Evidence => ({ strength: 'official', source: `https://antigravity.google/docs/${page}` });
const measured = (repository: string): Evidence => ({
  strength: 'measured',
  source: `https://github.com/${repository}`,
});

/** Where each fact comes from. Every check names one of these. */
export const EVIDENCE = {
  runtime: { strength: 'runtime', source: 'https://pypi.org/project/google-antigravity/' },
  discovery: docs('customization-discovery'),
  skills: docs('skills'),
  rules: docs('rules'),
  workflows: docs('migration/workflows-to-skills'),
  hooks: docs('hooks'),
  mcp: docs('mcp'),
  plugins: docs('build-plugins'),
  agents: docs('subagents'),
  sidecars: docs('sidecars'),
  changelog: docs('changelog'),
  geminiMigration: docs('cli/gcli-migration'),
  skillSpecification: { strength: 'official', source: 'https://agentskills.io/specification' },
  claudeSkills: { strength: 'official', source: 'https://code.claude.com/docs/en/skills' },
  codexSkills: { strength: 'official', source: 'https://developers.openai.com/codex/skills' },
  yaml: { strength: 'official', source: 'https://yaml.org/spec/1.2.2/' },
  loaderTests: measured('stbenjam/skillsaw'),
  globTests: measured('LeeYudok/agents-scaffold'),
  ruleTests: measured('aulky/solid-molmolpwt'),
  hookReplyTests: measured('eneskirca/nodeterm'),
  hookOrderTests: measured('tikimcfee/gomuxai'),
  toolNameTests: measured('onedigerati/jbit'),
  pluginTests: { strength: 'measured', source: 'https://docs.reeval.ai' },
  gitIgnoreReport: { strength: 'reported', source: 'https://github.com/dyoshikawa/rulesync/issues/981' },
  userReports: { strength: 'reported', source: 'accounts in public repositories and guides' },
  agylens: { strength: 'own', source: 'Agylens' },
} as const satisfies Record<string, Evidence>;
