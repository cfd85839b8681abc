import { useEditor } from './editor';
import { shows } from './reading';

const day = (index) => new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10);
const rows = Array.from({ length: 400 }, (_, i) => `${day(i)},${(i * 37) % 11},${Math.sin(i / 15).toFixed(3)}`);

describe('the split in the header', () => {
  const editor = useEditor(() => ({ 'tide.csv': ['date,wind,level', ...rows].join('\n') }));

  it('says which it is and why, and changes with one click', async () => {
    const { panel } = editor;
    const line = panel.locator('.split-line');
    await editor.train('tide.csv', 'tree', 'level');
    await shows(line, /Split by time \(date\): neighbouring rows are alike/);
    await line.getByRole('button', { name: 'Split at random' }).click();
    await line.getByRole('button', { name: 'Split automatically' }).click();
    await shows(line, /Split by time/);
  });
});
