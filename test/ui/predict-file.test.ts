import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSession, textSource } from '../support/session';
import { useEditor } from './editor';
import { shows } from './reading';

describe('Predict with Model', () => {
  const editor = useEditor(() => ({
    'later.csv': 'id;size\r\n1;huge\r\n2;[a](command:b)\r\n',
    'later-predictions.csv': 'mine',
  }));

  it('writes a new file beside the data, opens it and says what it counted', async () => {
    const { page, workspace, quickInput } = editor;
    const pets = openSession(textSource(`size,kind\n${'tiny,cat\nhuge,dog\nsmall,cat\n'.repeat(20)}`));
    const experiment = { target: 'kind', features: ['size'] };
    await pets.job('save', { experiment, path: join(workspace, 'pets.coppice') });
    const file = page.getByRole('treeitem', { name: 'later.csv', exact: true });
    await editor.chooseFromMenu(() => file.click({ button: 'right' }), 'Predict with Model…');
    await quickInput.getByText('pets.coppice').click();

    await shows(editor.notifications, /Predicted 2 rows into "later-predictions-2.csv", with 1 unseen category/);
    await shows(editor.notifications, /"\[a\]\u2060\(command:b\)" on line 3/);
    await shows(page.locator('.editor-instance .view-lines'), /id;size;prediction;probability_cat.* 1;huge;dog;0;1/);
    assert.equal(readFileSync(join(workspace, 'later-predictions.csv'), 'utf8'), 'mine');
  });
});
