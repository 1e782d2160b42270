// Items that are valid alone and get in each other's way.
import { CAPACITY } from '../../base/capacity';
import { groupBy } from '../../base/memo';
import { count, formatNumber, quote } from '../../base/words';
import { KINDS } from '../../platform/kinds';
import { folderOf } from '../../resolve/packs';
import { projectCheck } from '../check';

const skill = (name: string, description = 'Sorts imports.'): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\nSort them.\n`;
const hooks = (name: string): string => `{ ${name}: { "Stop": [{ "command": "make check" }] } }\n`;

/** More between the same two folders are one decision, and get one finding. */
const MOST_APART = 3;

const nameClash = projectCheck({
  id: 'name/clash',
  cause: 'has a name in use',
  severity: 'warning',
  summary:
    'Two items have one name. Where the winner is documented, as for a workspace skill over a global one, this is only a note.',
  why: 'Antigravity loads one and skips the other.',
  evidence: 'runtime',
  bad: {
    '.agents/skills/tidy/SKILL.md': skill('tidy'),
    '.agent/skills/tidy/SKILL.md': skill('«tidy»', 'Trims spaces.'),
  },
  good: {
    '.agents/skills/tidy/SKILL.md': skill('tidy'),
    '.agent/skills/trim/SKILL.md': skill('trim', 'Trims spaces.'),
  },
  run({ items, context }, report) {
    const clashes = items.flatMap((item) => {
      if (item.status !== 'shadowed') return [];
      const { winner, kind, source, assumed } = item;
      if (source.plugin && kind !== 'plugin' && winner.kind === 'plugin') return [];
      const isCopy =
        kind !== 'mcp' &&
        kind !== 'plugin' &&
        context.files.read(item.path).text === context.files.read(winner.path).text;
      return { item, winner, assumed, isCopy, severity: assumed && !isCopy ? undefined : ('info' as const) };
    });
    const byFolders = groupBy(
      clashes,
      ({ item, winner, severity }) => `${severity} ${folderOf(item)} ${folderOf(winner)}`,
    );
    for (const own of byFolders.values()) {
      const [{ item, winner, assumed, severity }] = own;
      if (own.length > MOST_APART) {
        const kinds = count(own.length, KINDS[item.kind].one);
        const copies = own.filter(({ isCopy }) => isCopy).length;
        report(
          item,
          `${kinds} in ${context.show(folderOf(item))} have names that are taken in ${context.show(folderOf(winner))}, and ${formatNumber(copies)} of them are exact copies. Antigravity ${assumed ? 'loads only one of each name' : 'skips them'}. Remove one of each.`,
          {
            severity,
            amount: own.length,
            related: own
              .slice(0, CAPACITY.findingsPerCheckAndFile)
              .map(({ item: { path, span } }) => ({ path, span, message: 'This one is skipped.' })),
          },
        );
        continue;
      }
      for (const { item, winner, assumed, isCopy } of own)
        report(
          item,
          `The ${KINDS[winner.kind].one} in ${context.show(winner.path)} is also named ${quote(item.name)}, so Antigravity ${assumed ? 'loads only one of them, probably that one' : 'skips this one'}. ${isCopy ? 'The two are the same; remove one.' : 'Rename or remove one.'}`,
          { severity, related: [{ path: winner.path, span: winner.span, message: 'This one wins.' }] },
        );
    }
  },
});

const hookName = projectCheck({
  id: 'name/shared-by-hooks',
  cause: 'shares a name',
  severity: 'warning',
  summary: 'Two files have a hook of the same name.',
  why: 'In a test both ran, though some guides say that one replaces the other.',
  evidence: 'hookOrderTests',
  bad: { '.agents/hooks.json': hooks('«"done"»'), '~/.gemini/config/hooks.json': hooks('"done"') },
  good: { '.agents/hooks.json': hooks('"project-done"'), '~/.gemini/config/hooks.json': hooks('"done"') },
  run({ items, context }, report) {
    const running = items.filter(({ kind, status }) => kind === 'hook' && status === 'active');
    for (const [first, other] of groupBy(running, ({ name }) => name).values())
      if (first && other)
        report(
          first,
          `${context.show(other.path)} also has a hook named ${quote(first.name)}. Both run in tests, though some guides say that one replaces the other. Rename one.`,
          {
            related: [{ path: other.path, span: other.span, message: 'The other hook of this name.' }],
          },
        );
  },
});

export const TOGETHER_CHECKS = [nameClash, hookName];
