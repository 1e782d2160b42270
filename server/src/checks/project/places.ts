// Notes that hold for a whole folder, and so are given once for it.
import { groupBy } from '../../base/memo';
import { childPath, isWithin, nameOf } from '../../base/paths';
import { count, kebabCase } from '../../base/words';
import { GLOBAL_ROOT, PLUGIN_FILE, SURFACES } from '../../platform/layout';
import { ONE_SURFACE_PLACES } from '../../platform/places';
import { withoutCounterpart } from '../../resolve/counterparts';
import { hasRun, migratedSources } from '../../resolve/migrated';
import { migrationOf, MISPLACEMENTS, whyNotRead, workflowMigrationOf } from '../../resolve/misplacement';
import type { Item } from '../../resolve/precedence';
import { formatJson } from '../../syntax/json-edit';
import { isGitIgnored } from '../../workspace/git-ignore';
import { projectCheck } from '../check';

const SKILL = '---\nname: tidy\ndescription: Sorts imports.\n---\nSort them.\n';
const RULE = '---\ntrigger: always_on\n---\nIndent with tabs.\n';
const WORKFLOW = '---\ndescription: Ships a release.\n---\n1. Run the tests.\n';

const firstOfEach = (items: readonly Item[], keyOf: (item: Item) => unknown): Item[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);

const otherTool = projectCheck({
  id: 'place/other-tool',
  cause: 'is for another tool',
  severity: 'info',
  summary: 'Another tool’s configuration has no counterpart for Antigravity.',
  why: 'That tool rightly reads it, and Antigravity does not. `agylens migrate` carries it over.',
  evidence: 'geminiMigration',
  bad: { '.claude/skills/tidy/SKILL.md': SKILL },
  good: { '.claude/skills/tidy/SKILL.md': SKILL, '.agents/skills/tidy/SKILL.md': SKILL },
  run({ items, context }, report) {
    // A plugin for several tools has notes and commands for each; only hooks and servers are missed.
    const foreign = items.filter(
      ({ source, kind }) => source.misplaced?.reader && (!source.plugin || kind === 'hook' || kind === 'mcp'),
    );
    const states = foreign.length > 0 ? migratedSources(context) : [];
    const lacking = withoutCounterpart(items, foreign).filter(
      ({ source }) => !hasRun(states, migrationOf(context, source)),
    );
    for (const item of firstOfEach(lacking, ({ source }) => source.misplaced?.place))
      report(item, whyNotRead(context, item.source), { migration: migrationOf(context, item.source) });
  },
});

const otherSurface = projectCheck({
  id: 'place/other-surface',
  cause: 'is for another surface',
  severity: 'warning',
  summary:
    'A global item lies where only another surface than the target reads it. In Gemini CLI’s `~/.gemini/skills` this is a note.',
  why: 'The IDE, the app and the CLI share only `~/.gemini/config`.',
  evidence: 'discovery',
  bad: { '~/.gemini/antigravity-cli/skills/tidy/SKILL.md': SKILL },
  good: { '~/.gemini/config/skills/tidy/SKILL.md': SKILL },
  run({ items, context }, report) {
    const { home, build } = context;
    for (const { path, surface } of home ? ONE_SURFACE_PLACES : []) {
      const place = `${home}/${path}`;
      const unread =
        surface === build().surface ? [] : items.filter((item) => isWithin(place, item.path) && !item.source.misplaced);
      const [item] = withoutCounterpart(items, unread);
      if (!item) continue;
      const migration = migrationOf(context, item.source) ?? ({ source: 'legacy', global: true } as const);
      report(
        item,
        `Only ${SURFACES[surface]} reads ~/${path}, so this does not load in ${SURFACES[build().surface]}. To bring it to ~/${GLOBAL_ROOT}, which all read, ${context.steps.migrate(migration, context.show)}.`,
        {
          migration,
          severity: migration.source === 'legacy' ? undefined : 'info',
        },
      );
    }
  },
});

const noPluginManifest = projectCheck({
  id: 'plugin/no-manifest',
  cause: MISPLACEMENTS['no-plugin-manifest'],
  severity: 'error',
  summary:
    'A folder in `plugins/` has parts, but no `plugin.json`. Claude Code’s `.claude-plugin/plugin.json` does not count.',
  why: 'It is no plugin, and nothing in it loads.',
  evidence: 'plugins',
  bad: { '.agents/plugins/kit/skills/tidy/SKILL.md': SKILL },
  good: {
    '.agents/plugins/kit/skills/tidy/SKILL.md': SKILL,
    '.agents/plugins/kit/plugin.json': '{\n  "name": "kit"\n}\n',
  },
  run({ items, context }, report) {
    for (const item of firstOfEach(
      items.filter(({ source }) => source.misplaced?.cause === 'no-plugin-manifest'),
      ({ source }) => source.root,
    )) {
      const { root } = item.source;
      const manifest = {
        op: 'create',
        path: childPath(root, PLUGIN_FILE),
        text: formatJson({ name: kebabCase(nameOf(root)) }),
      } as const;
      // Codex keeps its own plugins in the same folder.
      const isCodexPlugin = context.files.exists(childPath(root, '.codex-plugin'));
      report(item, whyNotRead(context, item.source), {
        severity: isCodexPlugin ? 'info' : undefined,
        fixes: [{ title: `Add ${PLUGIN_FILE}`, safety: isCodexPlugin ? 'choice' : 'unsafe', change: () => [manifest] }],
      });
    }
  },
});

const belowTop = projectCheck({
  id: 'place/below-top',
  cause: 'is in a subfolder',
  severity: 'hint',
  summary: 'Configuration lies in a folder below the top of the workspace.',
  why: 'It loads only when work starts in that folder or under it. Problems inside it are still reported.',
  evidence: 'discovery',
  bad: { 'apps/web/AGENTS.md': 'Indent with spaces.\n' },
  good: { 'AGENTS.md': 'Indent with spaces.\n' },
  run({ items, context }, report) {
    for (const item of firstOfEach(
      items.filter((each) => each.package),
      (each) => each.package,
    ))
      report(
        item,
        `Antigravity never looks below the workspace folder, so the configuration in ${context.show(item.package!)} loads only when work starts there. To apply it from the top, use a glob rule.`,
      );
  },
});

const gitIgnored = projectCheck({
  id: 'place/git-ignored',
  cause: 'is ignored by git',
  severity: 'info',
  summary: '`.gitignore` hides rules or workflows.',
  why: 'Early IDE builds were reported to skip them.',
  evidence: 'gitIgnoreReport',
  bad: { '.agents/rules/style.md': RULE, '.gitignore': '.agents/\n' },
  good: { '.agents/rules/style.md': RULE, '.git/info/exclude': '.agents/\n' },
  run({ items, context }, report) {
    const candidates = items.filter(
      ({ kind, status, scope, source }) =>
        (kind === 'rule' || kind === 'workflow') &&
        status === 'active' &&
        scope === 'workspace' &&
        source.kind !== 'context',
    );
    const hidden = candidates.filter(({ path }) =>
      isGitIgnored(context.files, context.repository(), path, { privately: false }),
    );
    if (hidden[0])
      report(
        hidden[0],
        `.gitignore hides ${hidden.length > 1 ? `this and ${count(hidden.length - 1, 'more rule or workflow', 'more rules or workflows')}` : 'this file'}, and early IDE builds skip such files. If it does not load, list it in .git/info/exclude instead.`,
      );
  },
});

const deprecated = projectCheck({
  id: 'workflow/deprecated',
  cause: 'is deprecated',
  severity: 'hint',
  summary: 'The project has workflows.',
  why: 'They still work, but Google has deprecated them in favour of skills.',
  evidence: 'workflows',
  bad: { '.agents/workflows/ship.md': WORKFLOW },
  good: { '.agents/skills/ship/SKILL.md': WORKFLOW.replace('---\n', '---\nname: ship\n') },
  run({ items, context }, report) {
    const workflows = items.filter(({ kind, status }) => kind === 'workflow' && status === 'active');
    for (const [item, ...others] of groupBy(workflows, ({ scope }) => scope).values()) {
      const migration = workflowMigrationOf(context, item.source);
      const step = context.steps.migrate(migration, context.show);
      report(item, `Workflows still run, but they are deprecated. To turn them into skills, ${step}.`, {
        migration,
        amount: others.length + 1,
      });
    }
  },
});

export const FOLDER_CHECKS = [otherTool, otherSurface, noPluginManifest, belowTop, gitIgnored, deprecated];
