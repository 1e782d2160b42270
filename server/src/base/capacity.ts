/** What Agylens itself will take on. Each is far above real use; input past one gets a finding, not a hang. */
export const CAPACITY = {
  fileBytes: 2_000_000,
  frontmatterCharacters: 50_000,
  nesting: 64,
  yamlAliases: 100,
  /** Links and includes that are followed in one file. */
  links: 5000,
  /** Of a rule with its includes. */
  expandedCharacters: 2_000_000,
  /** Of a matcher, a glob or a hook command. */
  patternCharacters: 4000,
  /** In the search for packages below the top. */
  folders: 200_000,
  /** Of configuration, in one workspace folder. */
  files: 100_000,
  findingsPerCheckAndFile: 100,
  transcriptLineBytes: 64_000_000,
} as const;
