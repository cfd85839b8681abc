import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { describeWithSharedData, sharedFile } from '../support/shared-data';
import { useEditor } from './editor';
import { diagramNodes, openTab, scores, shows } from './reading';

// The price is 60 for each size and 20 for a red one.
const rows = Array.from({ length: 240 }, (_, row) => {
  const [size, isRed] = [row % 6, Math.floor(row / 6) % 2];
  return [size, isRed ? 'red' : 'blue', 0.5 + 60 * size + 20 * isRed].join(',');
});

const section = ({ panel }, name) => panel.getByRole('region', { name, exact: true });
const field = (editor, name) => section(editor, 'Values').getByLabel(name, { exact: true });

describe('the Predict form', () => {
  const editor = useEditor(() => ({ 'prices.csv': ['size,colour,price', ...rows].join('\n') }));
  const predicts = (pattern) => shows(section(editor, 'Prediction'), pattern);

  it('follows typing, a line and the cursor', async () => {
    const { panel, page } = editor;
    await editor.train('prices.csv', 'tree', 'price');
    await openTab(panel, 'Predict');
    await field(editor, 'size').fill('4,0');
    await field(editor, 'colour').fill('e');
    await panel.getByRole('option', { name: 'red' }).click();
    await predicts(/price 260\.5 90% prediction interval: 260\.5 to 260\.5.* covered 100\.0% of 60 test rows/);
    await shows(section(editor, 'Reasons').getByRole('figure'), /size = 4,0 colour = red/);

    await field(editor, 'size').fill('9');
    await shows(section(editor, 'Values'), /Outside the training range, 0 to 5\./);
    await field(editor, 'size').fill('nine');
    await shows(section(editor, 'Values'), /Not a number\. It counts as missing\./);
    await predicts(/1 field unread/);

    await panel.getByRole('radio', { name: 'A row of the file' }).check();
    await field(editor, 'Line').fill('3');
    await field(editor, 'Line').press('Enter');
    await predicts(/price 60\.5 /);
    await page.locator('.editor-instance .view-line').getByText('5,red,320.5').first().click();
    await predicts(/price 320\.5 /);
    assert.equal(await field(editor, 'Line').inputValue(), '13');
  });

  it('saves a model that opens and predicts without its data', async () => {
    const { panel, page, workspace } = editor;
    const path = join(workspace, 'prices-price-tree.coppice');
    await editor.train('prices.csv', 'tree', 'price');
    await scores(panel).waitFor();
    await panel.getByRole('button', { name: 'More actions' }).click();
    await panel.getByRole('menuitem', { name: 'Save Model…' }).click();
    await eventually(async () => (await editor.quickInput.getByRole('textbox').inputValue()) === path);
    await editor.quickInput.getByRole('button', { name: 'OK' }).click();
    await eventually(() => existsSync(path));
    await editor.closeEditors();
    rmSync(join(workspace, 'prices.csv'));

    await page.getByRole('treeitem', { name: 'prices-price-tree.coppice' }).dblclick();
    await shows(panel.getByRole('banner'), /Decision tree for price Predicts from size and colour\..* 12 leaves/);
    await shows(section(editor, 'What was learned'), /starts with size/);
    await diagramNodes(panel, 7);
    await openTab(panel, 'Evaluate');
    await section(editor, 'Residuals').getByRole('figure').waitFor();
    await openTab(panel, 'Predict');
    await field(editor, 'size').fill('5');
    await field(editor, 'colour').fill('blue');
    await predicts(/price 300\.5 /);

    await editor.runCommand('Coppice: Copy Report');
    await shows(editor.notifications, /on the clipboard/);

    const whole = readFileSync(path);
    writeFileSync(path, whole.subarray(0, 900));
    await shows(panel.getByRole('alert'), /The model "prices-price-tree\.coppice" is /);
    assert.equal(await panel.getByRole('tab').count(), 0);
    writeFileSync(path, whole);
    await predicts(/price 300\.5 /);

    const reloaded = page.waitForEvent('load');
    await editor.runCommand('Developer: Reload Window');
    await reloaded;
    await section(editor, 'Prediction').waitFor({ timeout: 90_000 });
    await predicts(/price 300\.5 /);
  });
});

describeWithSharedData('a new penguin', () => {
  const editor = useEditor(() => ({ 'penguins.csv': readFileSync(sharedFile('course/penguins_raw.csv')) }));
  const bird = {
    'Culmen Length (mm)': '45.15',
    'Culmen Depth (mm)': '17.30',
    'Flipper Length (mm)': '197',
    'Body Mass (g)': '4062',
    'Delta 15 N (o/oo)': '8.657',
    'Delta 13 C (o/oo)': '-25.83',
  };

  it('lies between Adelie and Chinstrap', async () => {
    const { panel } = editor;
    await editor.train('penguins.csv', 'forest', 'Species');
    await scores(panel).waitFor();
    await panel.getByRole('button', { name: 'Settings', exact: true }).click();
    await section(editor, 'Settings').getByRole('button', { name: 'None', exact: true }).click();
    for (const name of Object.keys(bird)) await section(editor, 'Settings').getByLabel(name, { exact: true }).check();
    await panel.getByRole('button', { name: 'Settings', exact: true }).click();
    await scores(panel).waitFor();

    await openTab(panel, 'Predict');
    await eventually(async () => (await section(editor, 'Values').getByRole('textbox').count()) === 6);
    for (const [name, text] of Object.entries(bird)) await field(editor, name).fill(text);
    await shows(section(editor, 'Reasons').locator('[aria-busy=false]'), /= 45\.15.*= -25\.83|= -25\.83.*= 45\.15/);
    const pattern = /Species (Adelie|Chinstrap).* ([\d.]+)% Chinstrap.* ([\d.]+)% Gentoo.* ([\d.]+)%/;
    const [adelie, chinstrap, gentoo] = (await shows(section(editor, 'Prediction'), pattern)).slice(2).map(Number);
    assert.ok(Math.abs(adelie + chinstrap + gentoo - 100) < 0.2);
    assert.ok(adelie > 25 && adelie < 75 && chinstrap > gentoo, `${adelie}, ${chinstrap}, ${gentoo}`);
  });
});
