// Files that Antigravity does not find.
import { groupBy } from '../../base/memo';
import { nameOf, parentOf } from '../../base/paths';
import { spanAt } from '../../base/span';
import { count } from '../../base/words';
import { type ConfigFile, loadFile } from '../../model/file';
import type { Misplacement, Source } from '../../model/source';
import { KINDS } from '../../platform/kinds';
import { MISPLACEMENTS, rightPlaceOf, twinInPlace, whyNotRead } from '../../resolve/misplacement';
import { folderOf } from '../../resolve/packs';
import { formatJson } from '../../syntax/json-edit';
import { fileCheck, type FileCheck, type Fix, projectCheck, type Report } from '../check';
import { READABLE } from '../kinds';
import { moveFix, relocations } from './relocate';

const SKILL = '---\nname: tidy\ndescription: Sorts imports.\n---\nSort them.\n';
const MARKED_SKILL = SKILL.replace('---', '«---»');
const SERVERS = '{\n  "mcpServers": { "docs": { "command": "docs-server" } }\n}\n';
const VALID = { '.agents/skills/tidy/SKILL.md': SKILL };

const reportPlace = (file: ConfigFile, report: Report): void =>
  report(spanAt(0), whyNotRead(file.context, file.source), relocations(file));

const placeCheck = (
  cause: Misplacement['cause'],
  check: Omit<FileCheck, 'on' | 'cause' | 'run'>,
  run = reportPlace,
): FileCheck =>
  fileCheck({
    ...check,
    cause: MISPLACEMENTS[cause],
    on: READABLE,
    drops: 'file',
    evenIfMisplaced: true,
    run(file, report) {
      const { misplaced } = file.source;
      if (misplaced?.cause === cause && !misplaced.reader) run(file, report);
    },
  });

const loose = placeCheck('loose', {
  id: 'place/loose-file',
  severity: 'error',
  summary: 'A skill lies directly in `skills/`, without a folder of its own.',
  why: 'Antigravity skips it.',
  evidence: 'discovery',
  bad: { '.agents/skills/tidy.md': MARKED_SKILL },
  good: VALID,
});

const nested = placeCheck('nested', {
  id: 'place/too-deep',
  severity: 'error',
  summary: 'A skill, rule, workflow or agent lies in a subfolder. Templates and notes inside a skill are fine.',
  why: 'Antigravity looks one level deep, unless a manifest names the folder.',
  evidence: 'discovery',
  bad: { '.agents/skills/team/tidy/SKILL.md': MARKED_SKILL },
  good: {
    '.agents/skills/team/tidy/SKILL.md': SKILL,
    '.agents/skills.json': formatJson({ entries: [{ path: '.agents/skills/team' }] }),
  },
});

const misnamed = placeCheck(
  'misnamed',
  {
    id: 'place/wrong-name',
    severity: 'error',
    summary: 'A file has nearly the right name: `SKILL.MD`, Cursor’s `.mdc`, `agent.json`.',
    why: 'Antigravity skips it. If only the letter case differs and this disk ignores case, it is a warning.',
    evidence: 'discovery',
    bad: { '.agents/skills/tidy/SKILLS.md': MARKED_SKILL },
    good: VALID,
  },
  (file, report) => {
    const { context, source, path } = file;
    const right = rightPlaceOf(context, source);
    if (!context.files.exists(right)) return reportPlace(file, report);
    // A copy for another tool beside the right file is no problem.
    if (right.toLowerCase() === path.toLowerCase())
      report(
        spanAt(0),
        `This disk ignores letter case, but on Linux Antigravity skips a file named ${nameOf(path)}. Rename it to ${nameOf(right)}.`,
        { severity: 'warning', fixes: relocations(file) },
      );
  },
);

const notRead = placeCheck(
  'unread-place',
  {
    id: 'place/not-read',
    severity: 'warning',
    summary:
      'A file is plainly meant for Antigravity, and lies where no tool reads it: `.agents/rule/`, `.antigravity/`, `agents.md`, a plugin’s `hooks/hooks.json`.',
    why: 'Some published guides and older builds use such places, but current builds do not look there. A copy of a file that is in its place gets no finding, and in a project one that differs gets a note.',
    evidence: 'discovery',
    bad: { '.antigravity/mcp.json': SERVERS.replace('{', '«{»') },
    good: { '.agents/mcp_config.json': SERVERS },
  },
  (file, report) => {
    const { show } = file.context;
    if (twinInPlace(file) !== 'differs') return reportPlace(file, report);
    report(
      spanAt(0),
      `Antigravity does not read this file. It reads ${show(rightPlaceOf(file.context, file.source))}, which differs. Make your changes there, and delete this one unless another program needs it.`,
      { severity: file.source.scope === 'global' ? 'warning' : 'info', cause: 'is an unread second version' },
    );
  },
);

const legacy = projectCheck({
  id: 'place/legacy',
  cause: 'is in an older place',
  severity: 'info',
  summary: 'Global items lie under `~/.gemini/antigravity/`. There is one finding for each place.',
  why: 'Only the IDE still reads that place.',
  evidence: 'discovery',
  bad: { '~/.gemini/antigravity/skills/tidy/SKILL.md': SKILL.replace('tidy', '«tidy»') },
  good: { '~/.gemini/config/skills/tidy/SKILL.md': SKILL },
  run({ items, context }, report) {
    const older = items.filter(({ source }) => source.legacy && !source.misplaced && context.build().surface === 'ide');
    for (const own of groupBy(older, folderOf).values()) {
      const [item] = own;
      const sources = [...new Set(own.map(({ source }) => source))];
      const right = rightPlaceOf(context, item.source);
      const there = context.show(sources.length > 1 ? parentOf(right) : right);
      const moveOf = (source: Source): Fix | undefined => moveFix(loadFile(context, source));
      const moveAll: Fix = {
        title: `Move them to ${there}`,
        safety: 'unsafe',
        change: () => sources.flatMap((source) => moveOf(source)?.change() ?? []),
      };
      const canMove = sources.some((source) => !context.files.kind(rightPlaceOf(context, source)));
      report(
        item,
        `Only the IDE still reads this older place. Move ${sources.length > 1 ? `its ${count(own.length, KINDS[item.kind].one)}` : 'it'} to ${there}, which the app and the CLI read too.`,
        { amount: own.length, fixes: [sources.length > 1 ? canMove && moveAll : moveOf(item.source)] },
      );
    }
  },
});

export const PLACE_CHECKS = [loose, nested, misnamed, notRead, legacy];
