import assert from 'node:assert/strict';
import { useEditor } from './editor';
import { openTab, scores, shows } from './reading';

const rows = Array.from(
  { length: 80 },
  (_, row) => `${row % 8 ? (row * 7) % 23 : ''},${'pqr'[row % 3]},${'ab'[row % 2]}`,
);

describe('the Data tab', () => {
  const editor = useEditor(() => ({ 'odd.csv': ['<img src=x>,__proto__,kind', ...rows].join('\n') }));

  it('describes columns, undoes a type that cannot train, and plots the split', async () => {
    const { panel } = editor;
    await editor.train('odd.csv', 'tree', 'kind');
    await openTab(panel, 'Data');
    await shows(panel.getByRole('list', { name: 'Columns' }), /<img src=x> 10 missing \(13%\).*__proto__ none missing/);

    const type = panel.getByLabel('Type of kind');
    await type.selectOption({ label: 'Number' });
    await panel.getByRole('button', { name: 'Undo the change' }).click();
    await scores(panel).waitFor();
    assert.equal(await type.locator('option:checked').textContent(), 'Category');

    await panel.getByRole('radio', { name: 'Scatter' }).check();
    await shows(panel.getByRole('tabpanel'), /70 rows\. 10 rows with missing values cannot be drawn/);
    await panel.getByRole('figure').getByText('<img src=x>').waitFor();
  });
});
