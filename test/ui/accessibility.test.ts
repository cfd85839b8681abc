import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { eventually } from '../support/eventually';
import { forestOf, noise } from '../support/noise';
import { useOwnEditor } from './editor';
import { finished, openTab, scores, shows, TABS } from './reading';

const MOST_STOPS = 60;
/** Such a forest has no provisional scores, so its progress fills the panel to the end. */
const NOTHING_HELD_OUT = { testSize: 0, bootstrap: false };

describe('accessibility', () => {
  const editor = useOwnEditor(() => ({
    'penguins.csv': readFileSync('media/sample/penguins.csv'),
    'nine.csv': [
      'x,y,kind',
      ...Array.from({ length: 180 }, (_, row) => `${row / 2},${row % 7},k${Math.floor(row / 20)}`),
    ].join('\n'),
    'slow.csv': noise(8000),
    'slow.coppice.json': JSON.stringify({ data: 'slow.csv', ...forestOf(5000), ...NOTHING_HELD_OUT }),
    'waves.csv': readFileSync('media/sample/waves.csv'),
  }));
  const button = (name) => editor.panel.getByRole('button', { name, exact: true });
  const press = (key) => editor.page.keyboard.press(key);
  const rowBar = () => editor.panel.getByRole('complementary', { name: 'Rows' });

  /** What axe-core finds serious or critical, once `drawn` shows and no work is left. */
  async function violations(drawn) {
    const { panel } = editor;
    await finished(panel, drawn);
    const element = await panel.locator(drawn).first().elementHandle();
    // The page's content policy would refuse a script tag.
    const frame = await element.ownerFrame();
    if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(axe.source);
    const { violations } = await frame.evaluate('axe.run({ resultTypes: ["violations"] })');
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  }

  async function auditTabs() {
    assert.deepEqual(await editor.panel.getByRole('tab').allInnerTexts(), Object.keys(TABS));
    const found = [];
    for (const [tab, drawn] of Object.entries(TABS)) {
      await openTab(editor.panel, tab);
      found.push(...(await violations(`#view ${drawn}`)).map((violation) => `${tab}, ${violation}`));
    }
    return found;
  }

  async function tabTo(control, key = 'Tab') {
    await control.waitFor();
    for (let stops = 0; !(await control.evaluate((element) => element.matches(':focus'))); stops++) {
      assert.ok(stops < MOST_STOPS, `Tab does not reach ${control}`);
      await press(key);
    }
  }

  async function train(file, kind, target) {
    await editor.train(file, kind, target);
    await scores(editor.panel).waitFor();
  }

  it('has nothing serious in the tabs, the settings or the inspector of a tree of classes', async () => {
    await editor.setTheme('light');
    await train('penguins.csv', 'tree', 'Species');
    await editor.setPanelWidth(450);
    assert.deepEqual(await auditTabs(), []);
    await openTab(editor.panel, 'Tree');
    await editor.panel.getByRole('tree').press('Enter');
    await button('Settings').click();
    await editor.panel.getByRole('region', { name: 'Settings' }).waitFor();
    assert.deepEqual(await violations('.inspector .chart svg'), []);
  });

  it('has nothing serious in the tabs of a regression, whose residuals the keyboard reaches', async () => {
    await editor.setTheme('dark');
    await train('waves.csv', 'tree', 'height');
    await editor.setPanelWidth(800);
    assert.deepEqual(await auditTabs(), []);
    await openTab(editor.panel, 'Evaluate');
    await tabTo(button('Step through them, largest error first'));
    await press('Enter');
    await shows(rowBar(), /125 rows selected 1 of 125/);
  });

  it('shows one class alone where classes outnumber the shapes', async () => {
    const { panel } = editor;
    await train('nine.csv', 'tree', 'kind');
    await openTab(panel, 'Regions');
    const points = (count) => eventually(async () => (await panel.locator('.mark-symbol path').count()) === count);
    await points(180);
    await panel.getByLabel('Points of').selectOption({ label: 'k8' });
    await points(20);
    await openTab(panel, 'Data');
    await panel.getByLabel('Class', { exact: true }).selectOption({ label: 'k8' });
    await shows(panel.getByRole('list', { name: 'Legend' }), /● k8 ▲ all the others/);
    assert.deepEqual(await violations('.data-bars'), []);
  });

  it('says what a first training is doing and how far it is, and lets it be cancelled', async () => {
    const { panel } = editor;
    await editor.openFile('slow.coppice.json');
    await editor.runCommand('Coppice: Run Experiment');
    await shows(panel.getByRole('main'), /^Growing a random forest to predict y from slow.csv .+… \d+% Cancel$/);
    await button('Cancel').press('Enter');
    await shows(panel.getByRole('status'), /Cancelled. Start again/);
  });

  it("sets the depth, inspects a node and shows a cell's rows by keyboard alone", async () => {
    const { panel } = editor;
    await train('penguins.csv', 'tree', 'Species');
    await panel.getByRole('combobox', { name: 'Model' }).focus();
    await tabTo(panel.getByRole('slider', { name: 'Depth' }));
    await press('Home');
    await shows(scores(panel), / 2 leaves/);

    const openedTab = panel.getByRole('tab', { selected: true });
    await tabTo(openedTab);
    await press('ArrowRight');
    await tabTo(panel.getByRole('tree'));
    await press('Enter');
    await shows(panel.getByRole('region', { name: 'Node', exact: true }), /258/);
    await press('Escape');
    await tabTo(openedTab, 'Shift+Tab');
    for (const next of ['Regions', 'Depth', 'Evaluate']) {
      await press('ArrowRight');
      await shows(openedTab, new RegExp(next));
    }

    // Two leaves cannot predict the smallest of three species, so its rows are the most common mistake.
    await tabTo(button('Choose a cell by name'));
    await press('Enter');
    await tabTo(button(/^Show \d+ rows$/));
    const [rows] = await shows(button(/^Show \d+ rows$/), /\d+/);
    await press('Enter');
    await shows(rowBar(), new RegExp(`^${rows} test rows: "Chinstrap[^"]*" taken for "Adelie`));
    await tabTo(button('Next row'));
    await press('ArrowDown');
    await shows(rowBar(), new RegExp(` 2 of ${rows} `));
  });
});
