import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { openSession, textSource } from '../support/session';
import { sheetOf, workbook } from '../support/workbook';
import { openNotices } from './actions';
import { useOwnEditor } from './editor';
import { openTab, scores, shows } from './reading';

/** Small pets are cats, and large ones dogs. */
const pets = (count) =>
  [
    'size,kind',
    ...Array.from({ length: count }, (_, row) => (row % 2 ? `${80 + (row % 7)},dog` : `${row % 7},cat`)),
  ].join('\n');
/** The small dog in row 4 is the one mistake among four. */
const LATER = 'size,kind\n1.5,cat\n81.5,dog\n2.5,dog\n82.5,dog';
const book = (later) =>
  workbook({
    spring: [['Pets of the valley'], ...sheetOf(pets(80))],
    summer: sheetOf(pets(60)),
    later: sheetOf(later),
  });

describe('files that are not text', () => {
  const editor = useOwnEditor(() => ({
    'pets.xlsx': book(LATER),
    'plants.parquet': readFileSync(join(import.meta.dirname, '../fixtures/formats/plants.parquet')),
    'packed.csv.gz': gzipSync(Buffer.from(pets(80).replaceAll('dog', 'bête'), 'latin1')),
    'old.xls': Buffer.from('d0cf11e0a1b11ae1', 'hex'),
  }));
  const file = (name) => editor.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  const tabs = () => editor.page.locator('.tabs-container .tab');
  const toggleSettings = () => editor.panel.getByRole('button', { name: 'Settings', exact: true }).click();
  async function pickSheet(name) {
    await editor.quickInput.getByPlaceholder('Which sheet').waitFor();
    await editor.quickInput.getByText(name, { exact: true }).click();
  }

  it('asks for the sheets to train and test on, lists selected rows, and follows the file', async () => {
    const { page, panel, quickInput, workspace } = editor;
    await page.setViewportSize({ width: 1366, height: 680 });
    await file('pets.xlsx').click();
    await editor.chooseFromMenu(() => tabs().click({ button: 'right' }), 'Train with Coppice');
    await editor.chooseFromMenu(async () => {}, 'Train Decision Tree…');
    await pickSheet('spring');
    await editor.pickTarget('kind');
    const notices = await openNotices(panel);
    await shows(notices, /row 1 of the sheet "spring"/);
    assert.equal(await notices.locator('.line-link').count(), 0);
    assert.deepEqual(await tabs().allInnerTexts(), ['Coppice: kind in pets.xlsx › spring']);

    await toggleSettings();
    await panel.getByLabel('Test on', { exact: true }).selectOption({ label: 'A separate file' });
    await panel.getByRole('button', { name: 'Choose a file…' }).click();
    await quickInput.getByText('pets.xlsx', { exact: true }).click();
    await pickSheet('later');
    await toggleSettings();
    await shows(scores(panel), /test 75\.0%/);

    await openTab(panel, 'Evaluate');
    const mistakes = '[aria-busy=false] [aria-busy=false] [aria-label*="Wrong"][aria-label*="Actual: dog"]';
    await panel
      .locator(mistakes)
      .first()
      .click({ position: { x: 8, y: 8 } });
    const rows = panel.getByRole('group', { name: 'Selected rows' });
    await shows(rows, /^Row Set Actual Predicted size 4 test file dog cat \(100%\) 2\.5$/);
    const [view, whole] = await Promise.all(
      [panel.getByRole('tabpanel'), panel.locator('body')].map((it) => it.boundingBox()),
    );
    assert.ok(view.height > whole.height / 2 && view.y + view.height <= (await rows.boundingBox()).y);

    writeFileSync(join(workspace, 'pets.xlsx'), book(`${LATER}\n3.5,cat`));
    await shows(scores(panel), /test 80\.0%/);
    await toggleSettings();
    await panel.getByLabel('Sheet', { exact: true }).selectOption({ label: 'summer' });
    await editor.chooseFromMenu(() => file('pets.xlsx').click({ button: 'right' }), 'Rename...');
    await page.locator('.explorer-folders-view input').fill('animals.xlsx');
    await page.keyboard.press('Enter');
    await shows(tabs(), /^Coppice: kind in animals\.xlsx › summer$/);
    await shows(panel.locator('.split-line'), /Tested on animals\.xlsx › later/);
    await editor.reload();
    await shows(scores(panel), /test 80\.0%/);
    await editor.runCommand('Coppice: Focus on Models View');
    await shows(page.getByRole('tree', { name: /Models|Coppice/ }), /summer › tree.*spring › tree/);
    await editor.runCommand('View: Show Explorer');
  });

  it('predicts a sheet into a new CSV beside the workbook', async () => {
    const { quickInput, workspace } = editor;
    writeFileSync(join(workspace, 'new.xlsx'), book(LATER));
    writeFileSync(join(workspace, 'new-later-predictions.csv'), 'mine');
    const experiment = { target: 'kind', features: ['size'] };
    await openSession(textSource(pets(60))).job('save', { experiment, path: join(workspace, 'pets.coppice') });
    await editor.chooseFromMenu(() => file('new.xlsx').click({ button: 'right' }), 'Predict with Model…');
    await quickInput.getByText('pets.coppice').click();
    await pickSheet('later');
    await editor.notifications.getByText('Predicted 4 rows into "new-later-predictions-2.csv"').waitFor();
    await shows(editor.page.locator('.editor-instance .view-lines'), /size,kind,prediction.* 2\.5,dog,cat,/);
  });

  it('trains on Parquet from the palette and on packed text, and names the way out of an old workbook', async () => {
    const { page, panel } = editor;
    await file('plants.parquet').click();
    await shows(tabs(), /plants\.parquet/);
    await editor.runCommand('Coppice: Train Boosted Trees…');
    await editor.pickTarget('height');
    await shows(scores(panel), /RMSE/);
    await editor.closeEditors();

    await editor.rightClick('packed.csv.gz', 'forest');
    await editor.notifications.getByText('bête').waitFor();
    await page.getByRole('button', { name: /^Read as/ }).click();
    await editor.pickTarget('kind');
    await shows(scores(panel), /100\.0%/);

    await editor.rightClick('old.xls', 'best');
    await editor.notifications.getByText(/old \.xls format; save it as/).waitFor();
  });
});
