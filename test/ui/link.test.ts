import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { configure, litLines } from './actions';
import { useOwnEditor } from './editor';
import { openTab, scores, shows } from './reading';

/** Under a title and a header: 40 pets whose size tells their kind, on lines 8 to 47, after four odd records. */
const PETS = [
  'Pets of the valley',
  'size,note,part,kind',
  '1,"two\nlines",test,dog',
  '2,,test,dog',
  '3,,test,',
  '90,,test,dog',
  ...Array.from({ length: 40 }, (_, row) => (row % 2 ? `${80 + (row % 7)},,train,dog` : `${row % 7},,train,cat`)),
  '',
].join('\n');

describe('the link between the file and the model', () => {
  const editor = useOwnEditor(() => ({
    'pets.csv': PETS,
    'edited.csv': PETS,
    'slow.csv': PETS,
    '.vscode/settings.json': '{}',
    'later.csv': 'size;note;part;kind\n81;;a;dog\n2;"a\nb";a;dog\n',
  }));
  const bar = () => editor.panel.getByRole('complementary', { name: 'Rows' });
  const staleNotice = () => editor.panel.locator('.stale-notice');

  const lights = (lines) => eventually(async () => String(await litLines(editor.page)) === String(lines));
  const clickLine = (text) => editor.page.locator('.editor-instance .view-line', { hasText: text }).first().click();

  async function train(file, testFile) {
    const { panel } = editor;
    await editor.train(file, 'tree', 'kind');
    await panel.getByRole('button', { name: 'Settings' }).click();
    if (testFile) {
      await panel.getByLabel('Test on', { exact: true }).selectOption({ label: 'A separate file' });
      await panel.getByRole('button', { name: 'Choose a file…' }).click();
      await editor.page.locator('.quick-input-list').getByText(testFile).click();
    } else {
      await panel.getByLabel('Test on', { exact: true }).selectOption({ label: 'Rows marked in a column' });
      await panel.getByLabel('Split column').selectOption({ label: 'part' });
    }
    await panel.getByRole('button', { name: 'Settings' }).click();
    await shows(scores(panel), testFile ? /50\.0%/ : /33\.3%/);
  }

  async function clickDogsTakenForCats() {
    await openTab(editor.panel, 'Evaluate');
    const cell = editor.panel.locator(
      '[aria-busy=false] [aria-busy=false] [aria-label*="Wrong"][aria-label*="Actual: dog"]',
    );
    await cell.first().click({ position: { x: 8, y: 8 } });
  }

  it("lights up a cell's whole records, and steps through them", async () => {
    await train('pets.csv');
    await clickDogsTakenForCats();
    await shows(
      bar(),
      /2 test rows: "dog" taken for "cat" 1 of 2 Line 3, a test row Predicted cat \(100%\), actual dog/,
    );
    await lights([3, 4, 5]);
    await shows(bar(), /Why: size = 1 \(−50 pts for dog\)/);
    await editor.runCommand('Coppice: Go to Next Selected Row');
    await shows(bar(), /2 of 2 Line 5,/);
    await bar().getByRole('button', { name: 'Previous row' }).press('Enter');
    await shows(bar(), /1 of 2 Line 3,/);
    // The focus stays in the bar.
    await editor.page.keyboard.press('ArrowDown');
    await shows(bar(), /2 of 2 Line 5,/);
    await editor.page.keyboard.press('Escape');
    await lights([]);
  });

  it('follows a moved threshold, and leaves the view where it is', async () => {
    const { panel } = editor;
    await train('pets.csv');
    await openTab(panel, 'Evaluate');
    await panel.getByRole('radio', { name: 'Training' }).check();
    // No probability is above 1, so no row is called a dog.
    await panel.getByRole('slider', { name: 'Threshold' }).press('End');
    await shows(scores(panel), /training 50\.0%/);
    await clickDogsTakenForCats();
    await shows(bar(), /20 training rows: "dog" taken for "cat"/);
    await eventually(async () => String((await litLines(editor.page)).slice(0, 3)) === '9,11,13');
    const scrolled = () => panel.locator('#view').evaluate((view) => view.scrollTop);
    const before = await scrolled();
    await bar().getByRole('button', { name: 'Table of the rows' }).click();
    await bar().getByRole('rowheader', { name: '13' }).click();
    await shows(bar(), /Line 13, a training row/);
    assert.equal(await scrolled(), before);
  });

  it("lights up a point's row", async () => {
    await train('pets.csv');
    await openTab(editor.panel, 'Data');
    await editor.panel.getByRole('radio', { name: 'Scatter' }).check();
    await editor.panel.locator('.mark-symbol path').last().click({ force: true });
    await shows(bar(), /1 row selected Line 7, a test row/);
    await lights([7]);
  });

  it("lights up a leaf's rows, the wrong ones first", async () => {
    await train('pets.csv');
    await openTab(editor.panel, 'Tree');
    await editor.panel.getByRole('treeitem').nth(1).click();
    await shows(bar(), /22 rows at this node, 2 wrong 1 of 22 Line 3,/);
    await eventually(async () => String((await litLines(editor.page)).slice(0, 5)) === '3,4,5,8,10');
  });

  it('describes the row under the cursor, and no other line', async () => {
    await train('pets.csv');
    await clickLine('lines"');
    await shows(bar(), /^Line 3, a test row/);
    await clickLine('3,,test,');
    await shows(bar(), /^Line 6, a left-out row Predicted cat \(100%\), actual missing/);
    await clickLine('81,,train');
    await shows(bar(), /^Line 9, a training row Predicted dog \(100%\), actual dog/);
    await clickLine('valley');
    await bar().waitFor({ state: 'hidden' });
  });

  it('lists rows of a file that is not open, and lights them up once it is', async () => {
    await train('pets.csv', 'later.csv');
    await clickDogsTakenForCats();
    await shows(bar().getByRole('table'), /3 test file dog cat \(100%\) 2/);
    await bar().getByRole('button', { name: 'Show in the file' }).click();
    await lights([3, 4]);
    await shows(bar(), /Test file, line 3, a test row/);
    writeFileSync(join(editor.workspace, 'later.csv'), 'size,note,part,kind\n81,,a,dog\n2,,a,cat\n');
    await lights([]);
    await clickLine('2,,a,cat');
    await shows(bar(), /Test file, line 3, a test row Predicted cat \(100%\), actual cat/);
  });

  it('is off while the file has unsaved edits, and retrains on save', async () => {
    const { page, panel } = editor;
    await train('edited.csv');
    await clickDogsTakenForCats();
    await lights([3, 4, 5]);
    await clickLine('90,,test');
    await page.keyboard.type('\n91,,test,dog');
    await shows(staleNotice(), /unsaved edits, so these results are out of date and rows cannot be highlighted/);
    await lights([]);
    assert.equal(await scores(panel).count(), 0);
    assert.equal(await bar().count(), 0);
    await page.keyboard.press('ControlOrMeta+S');
    // Closing a tab whose save is still under way would ask whether to save it.
    await page.locator('.tabs-container .tab.dirty').waitFor({ state: 'detached' });
    await shows(scores(panel), /50\.0%/);
    await shows(bar(), /^Line 8, a test row/);
  });

  it('waits to be asked where training is slow', async () => {
    await train('slow.csv');
    await configure(editor, { 'coppice.retrainOnSaveSeconds': 0 });
    writeFileSync(join(editor.workspace, 'slow.csv'), `${PETS}91,,test,dog\n`);
    await shows(staleNotice(), /The file has changed/);
    assert.equal(await scores(editor.panel).count(), 0);
    await staleNotice().getByRole('button', { name: 'Retrain' }).click();
    await shows(scores(editor.panel), /50\.0%/);
  });
});
