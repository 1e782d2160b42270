// The records that installers of skills leave behind.

/** Of the `skills` command: `skills.<name>.source`. One lies at the top of a project, and one in the home folder. */
export const SKILLS_LOCKS = { workspace: 'skills-lock.json', global: '.agents/.skill-lock.json' } as const;

/** Each lies `inRoot`, or else among the items. `list` holds their paths, as text or under `key`. */
export const PACK_RECORDS: readonly { pack: string; file: string; inRoot?: true; list: string; key?: string }[] = [
  { pack: 'agentic-awesome-skills', file: '.antigravity-install-manifest.json', list: 'entries' },
  {
    pack: 'everything-claude-code',
    file: 'ecc-install-state.json',
    inRoot: true,
    list: 'operations',
    key: 'destinationPath',
  },
];
