import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describeWithSharedData, sharedFile } from '../support/shared-data';
import { useEditor } from './editor';
import { diagramNodes, scores, shows } from './reading';

// The expected figures are scikit-learn's, for the same rows and settings.
describeWithSharedData('classic lessons, by clicking', () => {
  const editor = useEditor(() => ({
    'titanic.csv': readFileSync(sharedFile('course/titanic.csv')),
    'penguins.csv': readFileSync(sharedFile('course/penguins.csv')),
  }));
  const field = (label) => editor.panel.getByRole('region', { name: 'Settings' }).getByLabel(label, { exact: true });
  const press = (name) => editor.panel.getByRole('button', { name, exact: true }).click();

  async function enter(label, value) {
    await field(label).fill(String(value));
    await field(label).press('Enter');
  }

  async function useColumns(...names) {
    await press('None');
    for (const name of names) await field(name).check();
  }

  it('shows how deep a tree of the Titanic should be', async () => {
    const { panel } = editor;
    await editor.train('titanic.csv', 'tree', 'survived');
    await press('Settings');
    await useColumns('sex', 'pclass', 'age', 'sibsp', 'parch', 'fare');
    await enter('Test rows (%)', 30);
    await enter('Seed', 1);
    await field('Missing values').selectOption({ label: 'Fill with median or mode' });
    await scores(panel).waitFor();

    const slider = panel.getByRole('slider', { name: 'Depth' });
    await slider.fill('1');
    await shows(scores(panel), /training 78\.0% test 80\.2% baseline 61\.6%.* 2 leaves/);
    await slider.fill('3');
    await shows(scores(panel), /training 83\.3% test 80\.2% baseline 61\.6%.* 8 leaves/);
    await enter('Max depth', 20);
    // At this depth the order of ties decides the rest.
    const [, test, leaves] = await shows(scores(panel), /training 98\.6% test ([\d.]+)%.* (\d+) leaves/);
    assert.ok(test >= 76.5 && test < 80.5, `test accuracy ${test}%`);
    assert.ok(Math.abs(leaves - 140) <= 10, `${leaves} leaves`);
  });

  it('grows the tree that tells Gentoo penguins from the rest', async () => {
    const { panel } = editor;
    await editor.train('penguins.csv', 'tree', 'species');
    await press('Settings');
    await field('One against the rest').selectOption('Gentoo');
    await useColumns('bill_depth_mm', 'body_mass_g');
    await field('Missing values').selectOption({ label: 'Drop rows (any column)' });
    await field('Stratify by class').uncheck();
    await enter('Seed', 1);
    await enter('Max depth', 2);
    await press('Settings');

    await shows(scores(panel), /test 100\.0%.* 4 leaves/);
    const [root, ...rest] = await diagramNodes(panel, 7);
    assert.match(root, /249 rows, splits on bill_depth_mm/);
    const questions = rest.map((label) => /^(\w+)\D+([\d,.]+)/.exec(label).slice(1).join(' ').replace(',', ''));
    assert.deepEqual(new Set(questions), new Set(['bill_depth_mm 16.55', 'body_mass_g 3887.5', 'body_mass_g 5100']));
  });
});
