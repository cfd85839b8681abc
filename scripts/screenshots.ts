// Retakes the manual's pictures in a real editor, by the steps that the guides give. Arguments name the ones to take.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import UPNG from 'upng-js';
import { sharedFile } from '../test/support/shared-data';
import { openNotices } from '../test/ui/actions';
import { launchEditor } from '../test/ui/editor';
import { finished, openTab, scores, shows } from '../test/ui/reading';

const root = join(import.meta.dirname, '..');
const WINDOW = { width: 1366, height: 720 };
/** The manual is packaged with the extension, and a palette makes its pictures much smaller. */
const COLORS = 128;
const SAMPLE = join(root, 'media/sample/penguins.csv');

const editor = await launchEditor({ settings: { 'editor.minimap.enabled': false, 'window.title': 'Coppice' } });
const { page, panel } = editor;

const field = (label) => panel.getByRole('region', { name: 'Settings' }).getByLabel(label, { exact: true });
const press = (name) => panel.getByRole('button', { name, exact: true }).click();
const section = (name) => panel.getByRole('region', { name, exact: true });

async function train(path, kind, target, name = basename(path)) {
  await editor.replaceFiles({ [name]: readFileSync(path) });
  await editor.train(name, kind, target);
  await scores(panel).waitFor({ timeout: 120_000 });
}

/**
 * Each setting is a label and a value: a string picks an option, a boolean ticks a box, a number fills a field, and an
 * array lists the columns to use.
 */
async function set(...settings) {
  await press('Settings');
  for (const [label, value] of settings) {
    if (Array.isArray(value)) {
      await press('None');
      for (const column of value) await field(column).check();
    } else if (typeof value === 'string') await field(label).selectOption({ label: value });
    else if (typeof value === 'boolean') await field(label).setChecked(value);
    else await enter(field(label), value);
  }
  await press('Settings');
}

async function enter(input, value) {
  await input.fill(String(value));
  await input.press('Enter');
}

async function show(tab, drawn = '.chart svg') {
  await openTab(panel, tab);
  await finished(panel, drawn);
}

async function dependenceOn(column) {
  await show('Explain', '.section:has-text("Partial dependence") .chart svg');
  await section('Partial dependence').getByLabel('Column', { exact: true }).selectOption({ label: column });
  await finished(panel, `[aria-label*="Partial dependence on"][aria-label*="${column}"]`);
  return section('Partial dependence');
}

/** Each function sets up its scene, and returns the element to capture unless that is the whole panel. */
const PICTURES = {
  async 'pictures/panel.png'() {
    await train(SAMPLE, 'tree', 'Species');
    await show('Overview', '.overview');
  },
  async 'guides/pictures/save.png'() {
    await train(SAMPLE, 'forest', 'Species');
    await show('Predict');
    await press('More actions');
  },
  async 'guides/pictures/depth.png'() {
    await train(sharedFile('course/titanic.csv'), 'tree', 'survived');
    await set(
      ['Columns', ['sex', 'pclass', 'age', 'sibsp', 'parch', 'fare']],
      ['Test rows (%)', 30],
      ['Seed', 1],
      ['Missing values', 'Fill with median or mode'],
    );
    await show('Depth');
  },
  async 'guides/pictures/regions.png'() {
    await train(sharedFile('course/penguins.csv'), 'tree', 'species');
    await set(
      ['One against the rest', 'Gentoo'],
      ['Seed', 1],
      ['Stratify by class', false],
      ['Columns', ['bill_depth_mm', 'body_mass_g']],
      ['Missing values', 'Drop rows (any column)'],
      ['Max depth', 2],
    );
    await show('Regions');
  },
  async 'guides/pictures/steps.png'() {
    await train(sharedFile('course/generated_regression.csv'), 'tree', 'y');
    await set(['Columns', ['x2']], ['Test rows (%)', 0]);
    await page.setViewportSize({ ...WINDOW, height: 830 });
    await show('Regions');
  },
  async 'guides/pictures/confusion.png'() {
    await train(sharedFile('course/penguins_raw.csv'), 'forest', 'Species');
    await press('Settings');
    await panel.getByText('Rename or merge classes').click();
    for (const name of ['Adelie', 'Chinstrap', 'Gentoo']) await enter(field(new RegExp(`^${name}`)), name);
    await press('Settings');
    const lengths = ['Culmen Length (mm)', 'Culmen Depth (mm)', 'Flipper Length (mm)'];
    await set(
      ['Columns', [...lengths, 'Body Mass (g)', 'Delta 15 N (o/oo)', 'Delta 13 C (o/oo)']],
      ['Missing values', 'Drop rows (used columns)'],
      ['Centre numbers', true],
    );
    await show('Evaluate');
  },
  async 'guides/pictures/time-of-day.png'() {
    await train(sharedFile('real/vic_elec.csv'), 'boosted', 'Demand');
    return dependenceOn('Time');
  },
  async 'guides/pictures/claim-rate.png'() {
    await train(sharedFile('real/motorcycle_claims.csv'), 'boosted', 'antskad', 'dataOhlsson.csv');
    for (const fix of ['Leave it out', 'Use Poisson, per unit of duration']) {
      await openNotices(panel);
      await press(fix);
      await scores(panel).waitFor();
    }
    await shows(scores(panel), /Deviance explained/);
    await set(['Only falls with', 'agarald'], ['Only falls with', 'fordald']);
    return dependenceOn('agarald');
  },
  // This comes last, because it hides the Explorer and leaves the cursor on a row.
  async 'screenshot.png'() {
    await train(SAMPLE, 'tree', 'Species');
    await editor.runCommand('View: Toggle Primary Side Bar Visibility');
    await page.setViewportSize({ ...WINDOW, height: 860 });
    await panel.getByRole('slider', { name: 'Depth' }).fill('2');
    await show('Tree', '[role=treeitem]');
    await panel.getByRole('treeitem').nth(2).click();
    await finished(panel, '.chart svg');
    return page;
  },
};

function save(name, png) {
  const image = UPNG.decode(png);
  const path = join(root, 'docs', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLORS)));
}

const wanted = process.argv.slice(2);
await editor.setTheme('light');
for (const [name, setScene] of Object.entries(PICTURES)) {
  if (wanted.length > 0 && !wanted.includes(basename(name, '.png'))) continue;
  try {
    await page.setViewportSize(WINDOW);
    const subject = (await setScene()) ?? page.locator('iframe.webview:visible');
    await page.mouse.move(0, WINDOW.height / 2);
    save(name, await subject.screenshot());
    console.log(`Took docs/${name}.`);
  } catch (error) {
    console.error(`Could not take docs/${name}.`, error);
    await editor.screenshot(join(root, 'test-results', basename(name)), { whole: true });
    process.exitCode = 1;
  }
  await editor.closeEditors();
}
await editor.close();
process.exit();
