import { useEditor } from './editor';
import { openTab, scores, shows } from './reading';

const rows = Array.from(
  { length: 80 },
  (_, row) => `${row % 4 === 0 ? 100 + (row % 7) : row % 7},${row % 4 === 0 ? 'yes' : 'no'}`,
);

describe('the threshold slider', () => {
  const editor = useEditor(() => ({ 'sizes.csv': ['size,large', ...rows].join('\n') }));

  it('moves the matrix while it is dragged, and the model on release', async () => {
    const { panel, page } = editor;
    await editor.train('sizes.csv', 'tree', 'large');
    await openTab(panel, 'Evaluate');
    const matrix = panel.getByRole('region', { name: 'Confusion matrix' });
    await shows(matrix, /Every row is on the diagonal/);

    const slider = panel.getByRole('slider', { name: 'Threshold' });
    await slider.hover();
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width, y + height / 2, { steps: 4 });
    await shows(matrix, /finds 0 of 5/);
    await shows(scores(panel), /finds 20 of 20/);
    await page.mouse.up();
    await shows(scores(panel), /finds 0 of 20/);

    await panel.getByRole('button', { name: 'Suggest a threshold' }).click();
    await panel.getByRole('row', { name: 'Best F1' }).getByRole('button').click();
    await shows(scores(panel), /finds 20 of 20/);
  });
});
