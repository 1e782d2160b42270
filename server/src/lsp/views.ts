import type { Connection } from 'vscode-languageserver';
import { UserError } from '../base/errors';
import { diskOf } from '../base/paths';
import { readUsage } from '../node/transcripts';
import { KINDS } from '../platform/kinds';
import type { Project } from '../project/project';
import { winnerOf } from '../resolve/precedence';
import { describeTranscripts } from '../usage/of-item';
import { budgetPicture } from '../views/budget-picture';
import { effectiveContext } from '../views/effective-context';
import { rulesForFileRows } from '../views/file-rules';
import { dotted, itemRow, itemTooltip } from '../views/item-row';
import { overviewRows } from '../views/overview';
import { rowsOf } from '../views/rows';
import { itemWithId, snapshotOf } from '../views/snapshot';
import { asMarkdown, explainItem } from '../views/why';
import type { Probes } from './probe';
import { serve } from './requests';
import type { Recompute } from './session/recompute';
import type { Session } from './session/session';
import { pathOf } from './session/uris';

export function serveViews(connection: Connection, session: Session, recompute: Recompute, probes: Probes): void {
  const projectFor = (path: string | undefined): Project => (path && session.folderOf(path)) || session.projects[0]!;

  serve(connection, 'agylens/overview', async ({ parent }) =>
    overviewRows(await recompute.latest(), parent, (path, span) => session.locationOf(path, span)),
  );

  serve(connection, 'agylens/rows', async (query) => {
    const hasFolder = session.folders.length > 0;
    const rows = rowsOf(await recompute.latest(), {
      ...query,
      hasFolder,
      usage: session.usage,
      hasFailed: probes.hasFailed.bind(probes),
    });
    return rows.map((row) => probes.shownIn(row));
  });

  serve(connection, 'agylens/items', async () =>
    (await recompute.latest()).flatMap((snapshot) =>
      snapshot.configuration.items.map((item) => {
        const row = itemRow(snapshot, item);
        const { show } = snapshot.configuration.context;
        return { ...row, description: dotted(KINDS[item.kind].one, row.description), detail: show(item.path) };
      }),
    ),
  );

  serve(connection, 'agylens/rulesForFile', async ({ uri, parent }) => {
    const path = pathOf(uri);
    const snapshot = (await recompute.latest()).find(({ project }) => project === projectFor(path));
    return path && snapshot ? rulesForFileRows(snapshot, path, parent) : [];
  });

  serve(connection, 'agylens/tooltip', ({ row }) => {
    const found = itemWithId(session.projects, row);
    return found ? itemTooltip(snapshotOf(found.project), found.item) : null;
  });

  serve(connection, 'agylens/place', ({ row, ofWinner }) => {
    const found = itemWithId(session.projects, row)?.item;
    const item = found && ofWinner ? winnerOf(found) : found;
    if (!item) return null;
    if (session.files.kind(item.path) === 'file') return session.locationOf(item.path, item.span);
    const { show } = session.projects[0]!.context;
    throw new UserError(`${show(item.path)} is no file that can be opened. ${item.reason ?? ''}`);
  });

  serve(connection, 'agylens/effectiveContext', ({ uri }) => {
    const path = uri && pathOf(uri);
    return effectiveContext(projectFor(path), path);
  });

  serve(connection, 'agylens/budget', async ({ reach }) =>
    budgetPicture(await recompute.latest(), { reach, usage: session.usage, hasFolder: session.folders.length > 0 }),
  );

  serve(connection, 'agylens/why', ({ row }) => {
    const found = itemWithId(session.projects, row);
    return found ? asMarkdown(explainItem(snapshotOf(found.project), found.item, session.usage)) : 'That item is gone.';
  });

  serve(connection, 'agylens/usage', async (_params, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    session.usage = await readUsage(session.machine.home, controller.signal);
    return describeTranscripts(session.usage);
  });

  serve(connection, 'agylens/refresh', () => {
    const places = [session.machine.home, ...session.projects.map(({ context }) => context.folder)];
    recompute.now(places.map((place) => diskOf(place)));
    return null;
  });
}
