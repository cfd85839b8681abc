import { useEditor } from './editor';
import { shows } from './reading';

const rows = Array.from({ length: 300 }, (_, row) => {
  const [a, b, c] = [(row * 37) % 101, (row * 53) % 97, (row * 29) % 89];
  return [a, b, c, a + b + c + ((row * 7) % 13)].join(',');
});

describe('finding the best model', () => {
  const editor = useEditor(() => ({ 'sums.csv': ['a,b,c,total', ...rows].join('\n') }));

  it('opens the winner under a table, in which a click opens another', async () => {
    const { panel } = editor;
    const table = panel.getByRole('table', { name: 'Models compared' });
    const open = table.locator('[aria-current="true"]');
    await editor.train('sums.csv', 'best', 'total');
    await shows(open, /\(best\)/);
    await shows(panel.locator('.found-best'), /a single tree of \d+ leaves would cost 0\.\d+ in score/);
    await table.getByRole('button', { name: 'Decision tree' }).click();
    await shows(open, /Decision tree/);
    await panel.getByRole('heading', { name: 'The splits', exact: true }).waitFor();
  });
});
