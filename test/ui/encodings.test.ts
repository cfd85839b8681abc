import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import iconv from 'iconv-lite';
import { openSession, textSource } from '../support/session';
import { useOwnEditor } from './editor';
import { scores, shows } from './reading';

/** VS Code pops up three notifications at most in this many milliseconds, and a prediction shows two. */
const NOTIFICATION_INTERVAL = 800;

const table = (label, from = 0.5) =>
  ['size,kind', ...Array.from({ length: 80 }, (_, row) => `${from + row},${row < 40 ? label : 'small'}`)].join('\n');

describe('a wrong encoding', () => {
  const editor = useOwnEditor(() => ({
    'cyrillic.csv': iconv.encode(table('большой'), 'windows1251'),
    'new.csv': iconv.encode('size,town\n1.5,Genève', 'windows1252'),
    'edited.csv': iconv.encode('size,town\n1.5,Genève', 'windows1252'),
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

  const shownText = () => editor.page.locator('.editor-instance .view-lines');

  async function predict(name) {
    const path = join(editor.workspace, 'sizes.coppice');
    await openSession(textSource(table('large'))).job('save', { experiment: { target: 'kind' }, path });
    const file = editor.page.getByRole('treeitem', { name, exact: true });
    await editor.chooseFromMenu(() => file.click({ button: 'right' }), 'Predict with Model…');
    await editor.quickInput.getByText('sizes.coppice').click();
  }

  it('is mended with one click when predicting', async () => {
    await predict('new.csv');
    const mend = editor.page.getByRole('button', { name: 'Read as Western (Windows 1252)' });
    await mend.waitFor();
    await sleep(NOTIFICATION_INTERVAL);
    await mend.click();
    await shows(editor.notifications, /Predicted 1 row/);
    await shows(shownText(), /1\.5,Genève,large/);
  });

  it("does not arise in a closed file whose language's settings name its encoding", async () => {
    await predict('greek.tsv');
    await shows(editor.notifications, /Predicted 80 rows/);
    await shows(shownText(), /μεγάλο large/);
  });

  it('does not arise in the predictions for unsaved edits, which are written as UTF-8', async () => {
    await editor.openFile('edited.csv');
    await editor.page.locator('.statusbar').getByText('UTF-8').click();
    await editor.quickInput.getByText('Reopen with Encoding').click();
    await editor.quickInput.getByPlaceholder('Select File Encoding').fill('windows1252');
    await editor.quickInput
      .getByRole('option', { name: /Windows 1252/ })
      .first()
      .click();
    await shows(shownText(), /Genève/);
    await shownText().click();
    await editor.page.keyboard.type('!');
    await shows(shownText(), /Genève!/);
    await predict('edited.csv');
    await shows(shownText(), /1\.5,Genève!,large/);
    await editor.runCommand('File: Save All Files');
  });
});
