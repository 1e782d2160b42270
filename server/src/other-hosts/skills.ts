// What each tool that reads SKILL.md documents. What a tool does not document is taken to be ignored.
import { FOLDERS } from '../platform/kinds';
import { DEFAULT_ROOT, ROOT_NAMES } from '../platform/layout';
import { skill } from '../platform/schemas/frontmatter';
import { keysOf } from '../platform/schemas/schema';

export const HOSTS = ['antigravity', 'claude-code', 'codex', 'gemini-cli', 'agent-skills'] as const;

export type Host = (typeof HOSTS)[number];

export const MANUAL_ONLY_KEY = 'disable-model-invocation';

/** From a skill's folder. Set to false, it keeps Codex from starting the skill by itself. */
export const CODEX_POLICY = {
  file: 'agents/openai.yaml',
  section: 'policy',
  key: 'allow_implicit_invocation',
  text: 'policy:\n  allow_implicit_invocation: false\n',
} as const;

export const COMPATIBILITY_LENGTH = 500;

export interface SkillHost {
  readonly title: string;
  /** The frontmatter keys that it honours. */
  readonly keys: readonly string[];
  /** Where it looks for a project's skills. The specification names none. */
  readonly folders?: readonly string[];
  /** What keeps the model from starting a skill. */
  readonly manualOnly?: 'frontmatter' | 'policy-file';
  /** The field that hides a skill from the user's menu. */
  readonly modelOnly?: { readonly key: string; readonly value: boolean };
  /** Whether it replaces `BODY_SYNTAX`. */
  readonly expandsBody?: boolean;
  /** The most characters of one skill that its list shows. */
  readonly listing?: { readonly characters: number; readonly keys: readonly string[] };
}

const skillsIn = (...roots: readonly string[]): string[] => roots.map((root) => `${root}/${FOLDERS.skill}`);

const SPECIFIED_KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];

export const SKILL_HOSTS: Readonly<Record<Host, SkillHost>> = {
  antigravity: {
    title: 'Antigravity',
    keys: keysOf(skill),
    folders: skillsIn(...ROOT_NAMES),
    manualOnly: 'frontmatter',
    modelOnly: { key: 'disable-slash-command', value: true },
  },
  'claude-code': {
    title: 'Claude Code',
    keys: [
      ...['name', 'description', MANUAL_ONLY_KEY, 'user-invocable', 'allowed-tools', 'disallowed-tools'],
      ...['when_to_use', 'argument-hint', 'arguments', 'model', 'effort', 'context', 'agent', 'background'],
      ...['hooks', 'paths', 'shell'],
    ],
    folders: skillsIn('.claude'),
    manualOnly: 'frontmatter',
    modelOnly: { key: 'user-invocable', value: false },
    expandsBody: true,
    listing: { characters: 1536, keys: ['description', 'when_to_use'] },
  },
  codex: {
    title: 'Codex',
    keys: ['name', 'description'],
    folders: skillsIn(DEFAULT_ROOT),
    manualOnly: 'policy-file',
  },
  'gemini-cli': {
    title: 'Gemini CLI',
    keys: ['name', 'description'],
    folders: skillsIn(DEFAULT_ROOT, '.gemini'),
  },
  'agent-skills': { title: 'the Agent Skills specification', keys: SPECIFIED_KEYS },
};

/** Keys that change nothing in how a skill runs, so a host that ignores them loses nothing. */
export const INFORMATIONAL_KEYS: readonly string[] = ['license', 'compatibility', 'metadata'];

export const BODY_VARIABLES = /\$ARGUMENTS\b|\$\{CLAUDE_SKILL_DIR\}/g;

/** What Claude Code replaces in a body before the model reads it. */
export const BODY_SYNTAX = new RegExp(
  `${BODY_VARIABLES.source}|${/(?<!\S)!`[^`\n]+`|(?<![\w\\])\$0(?![\w]|[.,]\d)/.source}`,
  'g',
);

/** The display names of the hosts that honour a frontmatter key. */
export const hostsHonouring = (key: string): string[] =>
  HOSTS.filter((host) => SKILL_HOSTS[host].keys.includes(key)).map((host) => SKILL_HOSTS[host].title);
