import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eventually } from '../support/eventually';
import { describeWithSharedData, sharedFile } from '../support/shared-data';
import { chooseModel } from './actions';
import { useEditor } from './editor';
import { openTab, scores, shows } from './reading';

const FILES = ['penguins.csv', 'generated_regression.csv', 'generated_classes.csv'];

// The expected figures are scikit-learn's, for the same rows and settings.
describeWithSharedData('regions and step curves, by clicking', () => {
  const editor = useEditor(() =>
    Object.fromEntries(FILES.map((name) => [name, readFileSync(sharedFile(`course/${name}`))])),
  );
  const field = (label) => editor.panel.getByRole('region', { name: 'Settings' }).getByLabel(label, { exact: true });
  const press = (name) => editor.panel.getByRole('button', { name, exact: true }).click();
  const choose = (name) => editor.panel.getByRole('radio', { name, exact: true }).check();
  const drawn = (mark) => editor.panel.locator(`[aria-busy=false] .role-mark.mark-${mark} path`);
  const outlines = () => drawn('rect').evaluateAll((all) => all.map((path) => path.getAttribute('d')).join());
  const errors = () => editor.panel.getByRole('table', { name: 'Mean squared errors' });

  async function enter(label, value) {
    await field(label).fill(String(value));
    await field(label).press('Enter');
  }

  async function begin(file, target, columns) {
    await editor.train(file, 'tree', target);
    await press('Settings');
    await press('None');
    for (const name of columns) await field(name).check();
    await enter('Seed', 1);
  }

  async function nextRegions(before) {
    await eventually(async () => ![before, ''].includes(await outlines()));
    return outlines();
  }

  it('draws a rectangle for each leaf of the Gentoo tree, and of a tree with random splits', async () => {
    const { panel } = editor;
    await begin('penguins.csv', 'species', ['bill_depth_mm', 'body_mass_g']);
    await field('One against the rest').selectOption('Gentoo');
    await field('Missing values').selectOption({ label: 'Drop rows (any column)' });
    await field('Stratify by class').uncheck();
    await enter('Max depth', 2);
    await openTab(panel, 'Regions');
    await shows(scores(panel), /test 100\.0%.* 4 leaves/);
    await eventually(async () => (await drawn('rect').count()) === 4 && (await drawn('symbol').count()) === 333);

    const ofBestSplits = await outlines();
    await field('Splitter').selectOption({ label: 'Random threshold' });
    await enter('Max depth', 10);
    await nextRegions(ofBestSplits);
    await eventually(async () => {
      const [, leaves] = await shows(scores(panel), /training 100\.0%.* (\d+) leaves/);
      return (await drawn('rect').count()) === Number(leaves);
    });
  });

  it('draws the steps of ten depths, and a tree against two forests', async () => {
    const { panel } = editor;
    await begin('generated_regression.csv', 'y', ['x2']);
    await enter('Test rows (%)', 0);
    await enter('Max depth', 3);
    await press('Settings');
    await openTab(panel, 'Regions');
    await shows(errors(), /Depth 3 6,814\.243 Depth 10/);
    for (const box of (await panel.getByRole('group', { name: 'Depths' }).getByRole('checkbox').all()).slice(0, 10)) {
      await box.check();
    }
    await eventually(async () => (await drawn('line').count()) === 10);

    await choose('Tree against forest');
    const pattern = /One tree 6,814\.243 Forest of 10 trees ([\d,.]+) Forest of 100 trees ([\d,.]+)/;
    const [, ...forests] = await shows(errors(), pattern);
    for (const error of forests) assert.ok(error.replace(',', '') < 6814.243, `a forest's error of ${error}`);
  });

  it('shows where a tree overfits, its regions, and those of a forest and of its trees', async () => {
    const { panel } = editor;
    await begin('generated_classes.csv', 'y', ['x0', 'x1']);
    await field('Stratify by class').uncheck();
    await enter('Max depth', 3);
    await shows(scores(panel), /test 88\.0%/);
    await openTab(panel, 'Depth');
    await shows(panel.locator('.depth-advice'), /overfit/i);
    await openTab(panel, 'Regions');
    const ofTree = await nextRegions('');

    await chooseModel(editor.panel, 'Forest');
    await enter('Trees', 10);
    await press('Settings');
    await shows(scores(panel), /10 trees/);
    const ofForest = await nextRegions(ofTree);
    await panel.getByLabel('Show', { exact: true }).selectOption({ label: 'One of its trees' });
    const ofFirst = await nextRegions(ofForest);
    await panel.getByLabel('Tree number').fill('7');
    await panel.getByLabel('Tree number').press('Enter');
    await nextRegions(ofFirst);
    assert.ok((await drawn('rect').count()) <= 8);
  });

  it('opens a generated sample', async () => {
    await editor.runCommand('Coppice: Open Sample Data');
    await editor.quickInput.getByText('Generated classes').click();
    await shows(editor.page.locator('.editor-instance .view-lines'), /x,y,noise_1,noise_2,moon/);
  });
});
