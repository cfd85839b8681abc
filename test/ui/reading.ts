import { eventually } from '../support/eventually';

/** Waits until the element's text, on one line, matches. Returns the match. */
export async function shows(locator, pattern) {
  let text;
  const matches = async () => pattern.test((text = (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ')));
  await eventually(matches, () => `Expected ${pattern}, but ${locator} shows "${text}".`);
  return pattern.exec(text);
}

/** The header's scores, once they belong to the settings shown. */
export const scores = (panel) => panel.locator('[aria-busy=false]').getByRole('group', { name: 'Scores' });

export const openTab = (panel, name) => panel.getByRole('tab', { name, exact: true }).click();

/** What a screen reader says of each node of the diagram, once there are `count` of them. */
export async function diagramNodes(panel, count) {
  await openTab(panel, 'Tree');
  const nodes = panel.getByRole('treeitem');
  await eventually(async () => (await nodes.count()) >= count);
  return nodes.getByRole('img').evaluateAll((all) => all.map((node) => node.getAttribute('aria-label')));
}

/** Every tab, with the last thing that it draws. */
export const TABS = {
  Overview: '.overview',
  Tree: '[role=treeitem]',
  Regions: '.chart svg',
  Depth: '.chart svg',
  Evaluate: '.chart svg',
  Explain: '.section:has-text("Partial dependence") .chart svg',
  Tune: 'button:text-is("Start tuning")',
  Predict: '.chart svg',
  Data: '.data-bars',
};
const UNFINISHED = '[aria-busy=true], .job-progress, .chart:empty';

/** Waits until `drawn` is in the panel and no work is left. */
export async function finished(panel, drawn) {
  await panel.locator(drawn).first().waitFor({ state: 'attached' });
  await eventually(async () => (await panel.locator(UNFINISHED).count()) === 0);
}
