// Files that the user moves or renames in the editor's Explorer.
import type { Connection, FileRename } from 'vscode-languageserver';
import type { Move } from '../../base/change';
import { clip } from '../../base/words';
import { followUserMoves } from '../../gate/user-moves';
import { Changes } from '../changes';
import { unlessRefused, warn } from '../requests';
import type { Recompute } from '../session/recompute';
import type { Session } from '../session/session';
import { pathOf } from '../session/uris';
import { documentEditsOf, workspaceEditOf } from './workspace-edit';

/** An include or a hook can name any file. */
export const EVERY_FILE = { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] };

const movesIn = (files: readonly FileRename[]): Move[] =>
  files.flatMap(({ oldUri, newUri }) => {
    const [path, to] = [pathOf(oldUri), pathOf(newUri)];
    return path && to ? { op: 'move', path, to } : [];
  });

export function serveFileMoves(connection: Connection, session: Session, scans: Recompute, changes: Changes): void {
  const tell = (message: string): void => warn(connection, message);
  connection.workspace.onWillRenameFiles(async ({ files }) => {
    await scans.latest();
    const moves = movesIn(files);
    const project = moves[0] && session.folderOf(moves[0].path);
    const followed = project && followUserMoves(project, moves);
    if (!project || !followed) return null;
    const { draft, warnings } = followed;
    if (warnings.length > 0) tell(`After this move: ${clip([...new Set(warnings)].join(' '), 600)}`);
    if (!draft) return null;
    session.links.expect(draft.steps, project.context.show);
    const edits = unlessRefused(() => documentEditsOf(session, draft.differences()), tell) ?? [];
    if (edits.length === 0) return null;
    changes.offer({ steps: draft.steps, show: project.context.show, differences: () => draft.differences() }, 'Move');
    return workspaceEditOf(session, edits);
  });

  connection.workspace.onDidRenameFiles(({ files }) => {
    for (const { path, to } of movesIn(files)) {
      const [from, now] = [session.files.ownPath(path), session.files.ownPath(to)];
      unlessRefused(() => scans.now([path, to, ...session.links.afterMove(from, now)]), tell);
    }
  });
}
