// The fix for a group of the overview. Each step plans anew, so a client can never dictate what is written.
import type { Connection } from 'vscode-languageserver';
import { nameOf } from '../base/paths';
import { count } from '../base/words';
import { askFix, fixGroup } from '../editing/fix-group';
import type { FixAllState } from '../protocol/changes';
import { nextPrompt, Questions } from '../protocol/questions';
import { causeGroupsOf } from '../views/causes';
import { snapshotOf, staleRow } from '../views/snapshot';
import type { Changes } from './changes';
import { changedSincePreview, digestOf, previewOf } from './preview';
import { serve } from './requests';
import type { Session } from './session/session';

export function serveFixAll(connection: Connection, session: Session, changes: Changes): void {
  function read({ id, answers }: FixAllState) {
    for (const project of session.projects) {
      const group = causeGroupsOf(snapshotOf(project)).find((each) => each.id === id);
      if (group) return { project, group, chosen: askFix(new Questions(group.title, answers), group) };
    }
    throw staleRow();
  }

  function plan(state: FixAllState) {
    const { project, group, chosen } = read(state);
    const where = session.projects.length > 1 ? ` in ${nameOf(project.context.folder)}` : '';
    return { title: `Fix "${group.title}"${where}`, ...fixGroup(project, group, chosen) };
  }

  serve(connection, 'agylens/fixAll/next', (state) => nextPrompt(() => read(state)));
  serve(connection, 'agylens/fixAll/preview', (state) => {
    const { title, change, note = '' } = plan(state);
    const preview = previewOf(change);
    return { ...preview, message: `${title}? It changes ${count(preview.files.length, 'file')}. ${note}`.trim() };
  });
  serve(connection, 'agylens/fixAll/write', (state) => {
    const { title, change } = plan(state);
    if (digestOf(change) !== state.digest) throw changedSincePreview();
    changes.write(change, title);
    return null;
  });
}
