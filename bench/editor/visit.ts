import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { launchEditor } from '../../test/ui/editor';
import { median } from '../report';
import { hostSamples, idleSpells, longestGap } from './host-log';
import { millisecondsTo, timePaint } from './stopwatch';

type Editor = Awaited<ReturnType<typeof launchEditor>>;
type Kind = 'tree' | 'forest' | 'boosted';

/** Called with each figure: in milliseconds, or in MB for memory. */
export type Note = (action: string, figure: number, target?: number) => void;

/** A user's typical pause between two actions. */
export const PAUSE_MS = 700;
const SLIDER_DEPTHS = [2, 5, 8, 11, 14, 17];
const EARLY_DEPTH = 12;
const FINISHED_MS = { tree: 1500, forest: 2500, boosted: undefined };
const STEP_PAUSE_MS = 150;
/** Slightly longer than idle helper threads wait before they exit. */
const REST_MS = 31_000;

const CHART = '[role=figure] svg';
const CANCEL = ':is(.header, .first-training) .job-progress button';
const FINDINGS = '.overview .findings';
const FINISHED = `body:not(:has([aria-busy=true])) ${FINDINGS}`;
const FIRST_CONTENT = {
  tree: '.card',
  regions: CHART,
  depth: CHART,
  evaluate: 'table',
  explain: CHART,
  tune: '.tune-ranges li',
  predict: '.predict-answer .figures',
  data: '.data-columns li',
};

/** Gives the time from picking the target until each of the selectors was painted. */
async function pick(editor: Editor, file: string, kind: Kind, target: string, ...selectors: string[]) {
  const { page, panel, quickInput } = editor;
  await editor.rightClick(file, kind);
  if (file === 'large.csv') await quickInput.getByRole('option', { name: 'Use every row' }).click();
  await quickInput.getByPlaceholder('Which column').fill(target, { timeout: 300_000 });
  await panel.getByText('Choose the column to predict.').waitFor();
  const painted = Promise.all(selectors.map((selector) => timePaint(panel, selector)));
  await sleep(PAUSE_MS);
  const start = Date.now();
  await page.keyboard.press('Enter');
  return (await painted).map(({ end }) => end - start);
}

async function train(editor: Editor, file: string, kind: Kind, target: string) {
  const [first, finished] = await pick(editor, file, kind, target, FINDINGS, FINISHED);
  await sleep(PAUSE_MS);
  return { first, finished };
}

async function openTab({ panel }: Editor, tab: keyof typeof FIRST_CONTENT): Promise<number> {
  const content = `[aria-labelledby=tab-${tab}] ${FIRST_CONTENT[tab]}`;
  const spent = await millisecondsTo(panel, content, { on: `#tab-${tab}` });
  await sleep(PAUSE_MS);
  return spent;
}

/**
 * Moves the depth slider once at the start, then from shallow to deep once the host is idle, then back to automatic.
 */
async function slide(editor: Editor, subject: string, target: number, note: Note) {
  const { panel, workspace } = editor;
  const current = 'body:not(:has(.stale)) .card';
  const early = await millisecondsTo(panel, current, { on: '#depth', value: EARLY_DEPTH });
  note(`a step within two seconds of the training, ${subject}`, early, target);
  while (!idleSpells(hostSamples(workspace, Date.now() - PAUSE_MS)).at(-1)) await sleep(STEP_PAUSE_MS);
  const steps: number[] = [];
  for (const value of SLIDER_DEPTHS) {
    steps.push(await millisecondsTo(panel, current, { on: '#depth', value }));
    await sleep(STEP_PAUSE_MS);
  }
  note(`a step of the depth slider → repainted, ${subject}`, median(steps), target);
  note(`the slowest of ${steps.length} steps, ${subject}`, Math.max(...steps), target);
  await timePaint(panel, current, { on: '.depth-choices button' });
}

/** V8 collects garbage some time after a thread goes idle, so that later cost is reported separately. */
async function cancel({ panel, workspace }: Editor, subject: string, note: Note): Promise<void> {
  const { start } = await timePaint(panel, '.header .message-info', { on: CANCEL });
  await sleep(2 * PAUSE_MS);
  const samples = hostSamples(workspace, start);
  const idle = samples[idleSpells(samples).indexOf(true)] ?? { time: Infinity, cpu: NaN };
  note(`cancel → cores idle, ${subject}`, idle.time - start, 200);
  note(`processor time in the second after that, ${subject}`, samples[samples.length - 1].cpu - idle.cpu);
}

/** The activation time from "Show Running Extensions"; null while the extension is not running. */
async function activationTime(editor: Editor): Promise<number | null> {
  await editor.runCommand('Developer: Show Running Extensions');
  const rows = editor.page.locator('.runtime-extensions-editor .monaco-list-row');
  await rows.filter({ hasText: 'probe' }).waitFor();
  const [text] = await rows.filter({ hasText: 'Coppice' }).locator('.activation-time').allInnerTexts();
  await editor.closeEditors();
  return text === undefined ? null : Number(/(\d+)ms/.exec(text)?.[1]);
}

export async function visitTitanic(editor: Editor, note: Note): Promise<void> {
  await editor.openFile('titanic.csv');
  assert.equal(await activationTime(editor), null, 'Opening a CSV must not activate the extension.');
  const { finished } = await train(editor, 'titanic.csv', 'tree', 'survived');
  note('target picked → tree painted, titanic', finished, 500);
  await openTab(editor, 'tree');
  await slide(editor, 'titanic tree', 50, note);
  await editor.closeEditors();
  note('activation', (await activationTime(editor)) ?? NaN, 50);
}

export async function visitDiamonds(editor: Editor, kind: Kind, note: Note): Promise<void> {
  const { first, finished } = await train(editor, 'diamonds.csv', kind, 'price');
  if (kind !== 'tree') note(`target picked → first provisional picture, diamonds ${kind}`, first, 1000);
  note(`target picked → finished model painted, diamonds ${kind}`, finished, FINISHED_MS[kind]);
  for (const tab of kind === 'boosted' ? [] : (Object.keys(FIRST_CONTENT) as (keyof typeof FIRST_CONTENT)[])) {
    note(`first content of the ${tab} tab, diamonds ${kind}`, await openTab(editor, tab), 1000);
    if (tab === 'tree') await slide(editor, `diamonds ${kind}`, kind === 'tree' ? 50 : 150, note);
  }
  await editor.closeEditors();
}

export async function cancelDiamonds(editor: Editor, note: Note): Promise<void> {
  await pick(editor, 'diamonds.csv', 'forest', 'price', CANCEL);
  await sleep(PAUSE_MS);
  await cancel(editor, 'diamonds forest', note);
  await editor.closeEditors();
}

/** Reads the file, audits it and starts on a forest, which is then cancelled. */
export async function visitLarge(editor: Editor, size: string, note: Note): Promise<void> {
  const { workspace } = editor;
  const noteMemory = (when: string) =>
    note(`extension host's MB ${when}`, hostSamples(workspace).slice(-1)[0].bytes / 1e6);
  await sleep(PAUSE_MS);
  noteMemory(`before the ${size} file`);
  const since = Date.now();
  await pick(editor, 'large.csv', 'forest', 'y', 'progress[aria-label^=Choosing]');
  await sleep(2 * PAUSE_MS);
  noteMemory('while it trains');
  await cancel(editor, `forest on ${size}`, note);
  note(`longest stall of the extension host's thread, ${size}`, longestGap(hostSamples(workspace, since)), 50);
  await sleep(REST_MS);
  noteMemory('once the workers are idle');
  await editor.closeEditors();
  await sleep(2 * PAUSE_MS);
  noteMemory('once the panel is closed');
}
