// Places outside the documented layout that one surface, or an older build, still reads.
import type { KindLike } from './kinds';
import { APP_DATA, CLI_SETTINGS_FILE, type Surface, TIERS } from './layout';

export interface KnownPlace {
  /** A file; or for a skill, workflow or agent, or a rule without an extension, a folder of them. */
  readonly path: string;
  readonly holds: KindLike<{ syntax: 'markdown' }> | 'context' | 'hooks' | 'mcp' | 'settings';
  /** The other tool that rightly reads it. */
  readonly reader?: string;
}

/** From the home folder. */
export const ONE_SURFACE_PLACES: readonly (KnownPlace & { surface: Surface; tier: number })[] = [
  { path: `${APP_DATA.cli}/skills`, holds: 'skill', surface: 'cli', tier: TIERS.cliOnly },
  { path: '.gemini/skills', holds: 'skill', surface: 'cli', tier: TIERS.cliOnly },
  { path: `${APP_DATA.app}/skills`, holds: 'skill', surface: 'ide', tier: TIERS.legacy },
  { path: `${APP_DATA.app}/global_workflows`, holds: 'workflow', surface: 'ide', tier: TIERS.legacy },
  { path: `${APP_DATA.app}/mcp_config.json`, holds: 'mcp', surface: 'ide', tier: TIERS.legacy },
];

/** From the home folder. It is in no docs, but users report that the newest app and CLI read it. */
export const SHARED_SKILLS: KnownPlace = { path: '.agents/skills', holds: 'skill' };

/** From the home folder: what older builds kept in each folder. */
export const OLDER_GLOBAL_PLACES: Readonly<Record<string, readonly string[]>> = {
  [APP_DATA.app]: ['skills', 'global_workflows', 'mcp_config.json'],
  [APP_DATA.cli]: ['skills', 'rules', 'plugins', 'hooks.json', 'mcp_config.json'],
  '.gemini': ['hooks.json'],
};

export const OLDER_GLOBAL_SETTINGS = CLI_SETTINGS_FILE;
