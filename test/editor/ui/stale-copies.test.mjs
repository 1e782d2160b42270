import assert from 'node:assert/strict';
import { json } from '../../support/samples.mjs';
import { useEditor } from '../harness/use-editor.mjs';

describe('a migration whose source has changed', () => {
  const files = {
    '.agents/agylens-migration.json': json({
      agylensMigration: 1,
      sources: { claude: { '.claude/rules': '0' } },
      items: [],
    }),
    '.claude/rules/style.md': 'Use tabs.\n',
  };
  const editor = useEditor({ sample: false, files, viewport: { width: 1366, height: 768 } });

  it('is brought up to date from the overview', async () => {
    const { workbench, sandbox } = editor;
    await workbench.openSidebar('Agylens');
    const offer = workbench.view('Overview').getByText('Update…');
    await offer.click();
    await workbench.lens('Write 2 Files').waitFor();
    await workbench.clickLens('Write 2 Files');
    await offer.waitFor({ state: 'hidden' });
    assert.match(sandbox.read('.agents/rules/style.md'), /Use tabs/);
  });
});
