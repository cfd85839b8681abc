import { join } from 'node:path';
import iconv from 'iconv-lite';
import { openSession, textSource } from '../support/session';
import { useOwnEditor } from './editor';
import { scores, shows } from './reading';

const table = (label, from = 0.5) =>
  ['size,kind', ...Array.from({ length: 80 }, (_, row) => `${from + row},${row < 40 ? label : 'small'}`)].join('\n');

describe('a wrong encoding', () => {
  const editor = useOwnEditor(() => ({
    'cyrillic.csv': iconv.encode(table('большой'), 'windows1251'),
    'new.csv': iconv.encode('size,town\n1.5,Genève', 'windows1252'),
    'train.csv': table('größer'),
    'test.csv': iconv.encode(table('größer', 1.25), 'windows1252'),
    'greek.tsv': iconv.encode(table('μεγάλο').replace('kind', 'note').replaceAll(',', '\t'), 'windows1253'),
    '.vscode/settings.json': '{ "[tsv]": { "files.encoding": "windows1253" } }',
  }));

  it('is mended with one click before training', async () => {
    await editor.rightClick('cyrillic.csv', 'tree');
    await shows(editor.notifications, /^Line 2 is not UTF-8 text\. As Cyrillic.*0\.5,большой/);
    await editor.page.getByRole('button', { name: 'Read as Cyrillic (Windows 1251)' }).click();
    await editor.pickTarget('kind');
    await shows(editor.panel.getByRole('tabpanel'), /большой/);
  });

  it("is mended from the panel for a test file, and the data file's stays", async () => {
    await editor.train('train.csv', 'tree', 'kind');
    await editor.panel.getByRole('button', { name: 'Settings' }).click();
    await editor.panel.getByLabel('Test on', { exact: true }).selectOption({ label: 'A separate file' });
    await editor.panel.getByRole('button', { name: 'Choose a file…' }).click();
    await editor.page.locator('.quick-input-list').getByText('test.csv').click();
    await shows(editor.panel.getByRole('alert'), /test\.csv.*Line 2 is not UTF-8 text\. As Western.*größer/);
    await editor.panel.getByRole('button', { name: 'Other Encoding…' }).click();
    await editor.quickInput.getByRole('option', { name: /Windows 1252/ }).click();
    await editor.panel.getByRole('alert').waitFor({ state: 'detached' });
    await shows(scores(editor.panel), /test 98\.8%/);
    await shows(editor.panel.locator('.split-line'), /^Tested on test\.csv/);
    await shows(editor.panel.getByRole('tabpanel'), /größer/);
  });

  async function predict(name) {
    const path = join(editor.workspace, 'sizes.coppice');
    await openSession(textSource(table('large'))).job('save', { experiment: { target: 'kind' }, path });
    const file = editor.page.getByRole('treeitem', { name, exact: true });
    await editor.chooseFromMenu(() => file.click({ button: 'right' }), 'Predict with Model…');
    await editor.quickInput.getByText('sizes.coppice').click();
  }

  it('is mended with one click when predicting', async () => {
    await predict('new.csv');
    await editor.page.getByRole('button', { name: 'Read as Western (Windows 1252)' }).click();
    await shows(editor.notifications, /Predicted 1 row/);
  });

  it("does not arise in a closed file whose language's settings name its encoding", async () => {
    await predict('greek.tsv');
    await shows(editor.notifications, /Predicted 80 rows/);
  });
});
