// The state of one workspace folder and of the machine around it. Nothing is run.
import { groupBy } from '../base/memo';
import { childPath, isWithin, pathsUpFrom } from '../base/paths';
import { capitalize, count, formatNumber, joinWords } from '../base/words';
import { KINDS } from '../platform/kinds';
import * as layout from '../platform/layout';
import { TRUST_KEY } from '../platform/layout';
import type { Project } from '../project/project';
import { adviceOn } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import { withoutCounterpart } from '../resolve/counterparts';
import { personalRootOf } from '../resolve/discover';
import { describeStale, hasRun, migratedSources } from '../resolve/migrated';
import { migrationOf, rightPlaceOf } from '../resolve/misplacement';
import { isDropped, type Item } from '../resolve/precedence';
import { describeUsage } from '../views/budget';
import { type IsOnPath, programRows } from './programs';
import type { DoctorRow, DoctorSection } from './report';
import { trustedFoldersOf } from './trust';

const NEARLY_FULL = 0.8;

const inWords = (items: readonly Item[]): string =>
  joinWords([...groupBy(items, ({ kind }) => kind)].map(([kind, all]) => count(all.length, KINDS[kind].one)));

function rootRows({ context, items }: Configuration): DoctorRow[] {
  const { files, folder, home, repository, show, steps } = context;
  const levels = pathsUpFrom(folder, repository());
  const personal = personalRootOf(context);
  const places = [
    ...(personal ? [personal] : []),
    ...levels.flatMap((level) => [...layout.CONTEXT_FILES, ...layout.ROOT_NAMES].map((name) => childPath(level, name))),
  ].filter((path) => files.exists(path));
  const global = [...layout.CONTEXT_FILES.map((name) => `${layout.GLOBAL_CONTEXT_FOLDER}/${name}`), layout.GLOBAL_ROOT]
    .flatMap((name) => (home ? childPath(home, name) : []))
    .filter((path) => files.exists(path));
  const rows = [...places, ...global].map((path): DoctorRow => {
    const active = items.filter(
      (item) => item.status === 'active' && (item.source.root === path || isWithin(path, item.path)),
    );
    return { status: 'ok', text: `${show(path)}: ${inWords(active) || 'nothing loads from it'}.`, path };
  });
  const elsewhere = items.filter(({ scope }) => scope !== 'global');
  if (places.length === 0 && elsewhere.length > 0)
    rows.unshift({
      status: 'info',
      text: `This folder has no root, so what it holds does not load here: ${inWords(elsewhere)}.`,
      next: `${steps.list} to see when each would load.`,
    });
  else if (places.length === 0)
    rows.unshift({ status: 'info', text: 'This project has no agent configuration.', next: `${steps.init}.` });
  return rows;
}

function configurationRows(project: Project): DoctorRow[] {
  const dropped = project.configuration().items.filter(isDropped);
  const amountOf = (wanted: string): number => project.findings().filter(({ severity }) => severity === wanted).length;
  const [errors, warnings] = [amountOf('error'), amountOf('warning')];
  if (errors + warnings + dropped.length === 0) return [{ status: 'ok', text: 'No errors or warnings.' }];
  const lost = dropped.length > 0 ? `; Antigravity drops ${inWords(dropped)}` : '';
  return [
    {
      status: errors > 0 ? 'error' : 'warning',
      text: `${count(errors, 'error')} and ${count(warnings, 'warning')}${lost}.`,
      next: `${project.context.steps.check} for each cause and its fix.`,
    },
  ];
}

function trustRow({ context, items }: Configuration): DoctorRow {
  const { files, folder, home, show } = context;
  if (!items.some(({ kind, scope, status }) => kind === 'hook' && scope !== 'global' && status === 'active'))
    return { status: 'ok', text: 'This project has no hooks, which alone depend on it.' };
  const path = home && childPath(home, layout.CLI_SETTINGS_FILE);
  const next = 'Open the folder in Antigravity and trust it when asked.';
  const rule = 'The project’s hooks are reported to load only in a trusted folder';
  if (!path || !files.exists(path))
    return {
      status: 'info',
      text: `${rule}. The CLI has no list of them here, and that of the IDE cannot be read.`,
      next,
    };
  const trusted = trustedFoldersOf(context);
  const real = files.realPath(folder);
  if (trusted.includes(real)) return { status: 'ok', text: 'The CLI trusts this folder.', path };
  const parent = trusted.find((each) => isWithin(each, real));
  const lack = parent ? `has a folder above this one, but trust goes by the exact path` : 'lacks this one';
  return {
    status: 'warning',
    text: `${rule}, and "${TRUST_KEY}" in ${show(path)} ${lack}.`,
    next: 'Start "agy" here and trust the folder when asked.',
    path,
  };
}

function leftoverRows({ context, items }: Configuration): DoctorRow[] {
  const { show, steps } = context;
  const strays = items.filter(({ source }) => source.misplaced?.cause === 'unread-place');
  const states = migratedSources(context);
  const rows = [...groupBy(strays, ({ source }) => source.misplaced!.place)].map(([path, all]): DoctorRow => {
    const { source } = all[0];
    const { reader } = source.misplaced!;
    if (!reader)
      return {
        status: 'warning',
        text: `No tool reads ${show(path)} (${inWords(all)}).`,
        next: `${steps.check} for where it belongs.`,
        path,
      };
    const missing = withoutCounterpart(items, all);
    const migration = migrationOf(context, source);
    if (hasRun(states, migration))
      return { status: 'ok', text: `${show(path)} is for ${reader}, and has been migrated.`, path };
    return missing.length === 0
      ? { status: 'ok', text: `${show(path)} is for ${reader}; Antigravity has its own.`, path }
      : {
          status: 'info',
          text: `${show(path)} is for ${reader}, and Antigravity does not read it (${inWords(missing)}).`,
          next: migration
            ? `${steps.migrate(migration, show)} to bring it over.`
            : `Copy it to ${show(rightPlaceOf(context, source))}.`,
          path,
        };
  });
  for (const state of states.filter(({ stale }) => stale.length > 0))
    rows.push({
      status: 'warning',
      text: describeStale(context, state),
      next: `${steps.migrate(state, show)} to update them.`,
      path: state.path,
    });
  const legacy = withoutCounterpart(
    items,
    items.filter(({ source }) => source.legacy),
  );
  if (legacy.length > 0)
    rows.push({
      status: 'info',
      text: `Only the IDE reads the older ~/${layout.APP_DATA.app} (${inWords(legacy)}).`,
      next: `${steps.migrate({ source: 'legacy', global: true }, show)}.`,
    });
  return rows.length > 0 ? rows : [{ status: 'ok', text: 'None.' }];
}

const budgetRows = ({ budgets, context }: Configuration): DoctorRow[] =>
  budgets.map((budget) => {
    const { title, used, limit, overflow, leftOut } = budget;
    const text = `${title}: ${describeUsage(budget)}.`;
    if (used > limit)
      return {
        status: 'warning',
        text: `${text} Antigravity leaves out ${formatNumber(leftOut.length)}.`,
        next: adviceOn(budget, context),
      };
    return used < limit * NEARLY_FULL
      ? { status: 'ok', text }
      : { status: 'info', text: `${text} Past the limit, Antigravity ${overflow}.` };
  });

const windowTrustRow = (isTrusted: boolean): DoctorRow =>
  isTrusted
    ? { status: 'ok', text: 'This editor trusts the workspace.' }
    : {
        status: 'warning',
        text: 'This editor is in Restricted Mode, so Agylens runs no hook and starts no MCP server.',
        next: 'If you trust the project, run "Workspaces: Manage Workspace Trust".',
      };

/** With `editor`, its own trust is reported too. */
export function diagnose(project: Project, isOnPath: IsOnPath, editor?: { isTrusted: boolean }): DoctorSection[] {
  const configuration = project.configuration();
  const sections: DoctorSection[] = [
    { id: 'roots', title: 'Roots', rows: rootRows(configuration) },
    { id: 'configuration', title: 'Configuration', rows: configurationRows(project) },
    { id: 'programs', title: 'Programs', rows: programRows(project, isOnPath) },
    {
      id: 'trust',
      title: 'Folder trust',
      rows: [...(editor ? [windowTrustRow(editor.isTrusted)] : []), trustRow(configuration)],
    },
    { id: 'leftovers', title: 'Leftovers from other tools', rows: leftoverRows(configuration) },
    { id: 'budgets', title: 'Context budgets', rows: budgetRows(configuration) },
  ];
  const asSentence = (row: DoctorRow): DoctorRow => (row.next ? { ...row, next: capitalize(row.next) } : row);
  return sections.map((section) => ({ ...section, rows: section.rows.map(asSentence) }));
}
