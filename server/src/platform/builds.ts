// Antigravity's builds, and what changed between them. All surfaces share one engine, which goes by the CLI's versions.
import { type Surface, SURFACES } from './layout';

/** The newest builds that the facts in this folder hold for. */
export const NEWEST = { ide: '2.6.0', app: '2.30', cli: '1.5.18' } as const satisfies Record<Surface, string>;
export const FACTS_DATE = '2027-01-02';

/** The engine from which a behaviour holds. A tool's rename stands with the tool. */
export const SINCE = {
  stopHooks: '1.1.10',
  /** Inferred: SDK 0.1.13 takes any value there, and 0.1.17 does not. */
  typedSkillIcon: '1.1.13',
  badServerSparesOthers: '1.1.14',
  bomInMcp: '1.1.23',
  mcpComments: '1.1.24',
  pluginServerPrefix: '1.2.2',
  rulesBudget: '1.2.7',
  /** Inferred: the docs dropped the limit of 12,000 characters when rules got their budget. */
  longRules: '1.2.7',
  /** Inferred: SDK 0.1.17 cuts a rule in the middle of a line, and 0.1.19 does not. */
  cutAtLineEnd: '1.2.7',
  /** Documented for app 2.17, which has this engine. */
  personalRootInGeminiConfig: '1.2.7',
  skillPrefixOnce: '1.2.7',
  shallowManifestEntries: '1.2.10',
  /** Inferred: SDK 0.1.17 finds no rule by a path without `.md`, and 0.1.22 does. */
  stemInManifest: '1.2.10',
  manifestsInParents: '1.2.16',
  /** The one test in which a space broke a pattern was of 1.2.16. */
  spaceInGlobs: '1.2.17',
  bomInHooksAndPlugins: '1.3.1',
  pluginFolderAndSkills: '1.3.2',
  colonInDescription: '1.3.6',
  pluginFileInAnyCase: '1.3.6',
  postToolFailureIgnored: '1.4.3',
  lastUserInput: '1.4.7',
  anyPluginCategory: '1.4.8',
  preInvocationTerminates: '1.4.11',
  manifestsStayInRepository: '1.5.2',
  pluginVariables: '1.5.3',
  anyPluginAuthor: '1.5.3',
  eventInPayload: '1.5.4',
  autoModeByDefault: '1.5.7',
  skillNamedByFolder: '1.5.10',
  bomInFrontmatter: '1.5.11',
  continuationActive: '1.5.12',
  /** Measured on this build, where a flag on Google's servers decides. */
  agentPlugins: '1.5.14',
  homeAgentsSkills: '1.5.16',
} as const;

/** By kind of file: the engine from which a byte order mark does no harm. In a skill it never did, and in a manifest it always does. */
export const BOM_SINCE: Partial<Record<string, string>> = {
  rule: SINCE.bomInFrontmatter,
  agent: SINCE.bomInFrontmatter,
  hooks: SINCE.bomInHooksAndPlugins,
  plugin: SINCE.bomInHooksAndPlugins,
  mcp: SINCE.bomInMcp,
};

/** The oldest and the newest engine that a build may have. */
type Engines = readonly [oldest: string, newest: string];

/** From each version of a surface on, newest first. Google does not publish these. */
const ENGINES: Record<Exclude<Surface, 'cli'>, readonly { from: string; engines: Engines }[]> = {
  ide: [
    { from: '2.6.0', engines: [NEWEST.cli, NEWEST.cli] },
    { from: '2.5.5', engines: ['1.1.12', '1.1.12'] },
    { from: '0', engines: ['0', '1.1.12'] },
  ],
  app: [
    { from: '2.30', engines: [NEWEST.cli, NEWEST.cli] },
    { from: '2.18', engines: ['1.2.7', NEWEST.cli] },
    { from: '2.17', engines: ['1.2.7', '1.2.7'] },
    { from: '0', engines: ['0', '1.2.6'] },
  ],
};

/** What Agylens answers for. Users call it a target. */
export interface Build {
  /** Such as `cli@1.5.18`. */
  readonly name: string;
  readonly surface: Surface;
  readonly version: string;
  readonly engines: Engines;
}

export function isOlder(version: string, than: string): boolean {
  const [own, other] = [version.split('.'), than.split('.')];
  const differences = [0, 1, 2].map((at) => Number(own[at] ?? 0) - Number(other[at] ?? 0));
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}

export const BUILD_FORM = `"ide", "app" or "cli", then "@" and a version, as in cli@${NEWEST.cli}`;

/** The build that `cli@1.3.0` names. A surface alone names its newest. */
export function buildNamed(written: string): Build | undefined {
  const [, name, given] = /^(\w+)(?:@v?(\d{1,9}(?:\.\d{1,9}){1,2})(?:[-+][\w.]+)?)?$/.exec(written.trim()) ?? [];
  const surface = (Object.keys(SURFACES) as Surface[]).find((each) => each === name?.toLowerCase());
  if (!surface) return undefined;
  const version = given ?? NEWEST[surface];
  const row = surface === 'cli' ? undefined : ENGINES[surface].find(({ from }) => !isOlder(version, from));
  return { name: `${surface}@${version}`, surface, version, engines: row?.engines ?? [version, version] };
}

/** For a user who has named no build: the newest, though theirs may be any. */
export const assumedBuild = (surface: Surface): Build => ({
  name: `${surface}@${NEWEST[surface]}`,
  surface,
  version: NEWEST[surface],
  engines: ['0', NEWEST.cli],
});

/** Whether the build is from before a change. This decides a status. */
export const lacks = ({ engines: [, newest] }: Build, since: string): boolean => isOlder(newest, since);

/** Whether it may be. That is worth a warning at most. */
export const mayLack = ({ engines: [oldest] }: Build, since: string): boolean => isOlder(oldest, since);

/** The builds that lack a change, as the subject of a message in the plural. */
export const buildsBefore = (since: string): string => `builds before CLI ${since}`;

/** What to say, once, of a build that is newer than the facts. */
export function noteOnNewer({ name, surface, version }: Build): string | undefined {
  return isOlder(NEWEST[surface], version)
    ? `${name} is newer than the facts of this Agylens, so it answers as for ${surface}@${NEWEST[surface]}.`
    : undefined;
}

/** A build on each side of the most changes, for a user to pick from. */
export const NOTABLE_BUILDS: readonly string[] = [
  `ide@${NEWEST.ide}`,
  'ide@2.5.5',
  `app@${NEWEST.app}`,
  `cli@${NEWEST.cli}`,
];
