import { openNotices } from './actions';
import { useEditor } from './editor';
import { shows } from './reading';

const rows = Array.from({ length: 600 }, (_, row) => {
  const years = [0.5, 1, 2, 4, 1.5][row % 5];
  return [row % 2 ? 'town' : 'rural', years, Math.floor(years * (row % 2 ? 3 : 0.6)) + +(row % 7 === 0)].join(',');
});

describe('a count with an exposure', () => {
  const editor = useEditor(() => ({ 'claims.csv': ['zone,duration,claims', ...rows].join('\n') }));

  it('is one click away, and is then scored by deviance and predicted as a count', async () => {
    const { panel } = editor;
    await editor.train('claims.csv', 'tree', 'claims');
    await openNotices(editor.panel);
    await panel.getByRole('button', { name: 'Use Poisson, per unit of duration' }).click();
    await shows(panel.getByRole('group', { name: 'Scores' }), /Deviance explained/);
    await panel.getByRole('tab', { name: 'Predict' }).click();
    await panel.locator('.predict-fields').getByLabel('duration').fill('0');
    await shows(panel.locator('.predict-headline'), /Predicted claims 0$/);
  });
});
