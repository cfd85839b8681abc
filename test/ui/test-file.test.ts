import { useEditor } from './editor';
import { shows } from './reading';

const csv = (count, kinds) =>
  ['size,kind', ...Array.from({ length: count }, (_, row) => `${(row * 7) % 23},${kinds[row % kinds.length]}`)].join(
    '\n',
  );

describe('a separate test file', () => {
  const editor = useEditor(() => ({
    'pets.csv': csv(80, ['cat', 'dog']),
    'later.csv': csv(30, ['cat', 'dog', 'emu']),
  }));

  it('is chosen in a dialog and tested on', async () => {
    const { page, panel } = editor;
    await editor.train('pets.csv', 'tree', 'kind');
    await panel.getByRole('button', { name: 'Settings' }).click();
    await panel.getByLabel('Test on', { exact: true }).selectOption({ label: 'A separate file' });
    await panel.getByRole('button', { name: 'Choose a file…' }).click();
    await page.locator('.quick-input-list').getByText('later.csv').click();
    await shows(panel.locator('body'), /In the test file "later.csv": No training row is "emu", so 10 test rows/);
  });
});
