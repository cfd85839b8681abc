import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { formatsPython } from '../../scripts/peers.js';
import { formatCount } from '../../src/core/numbers';
import type * as Library from '../../src/index';
import { SessionClient } from '../../src/jobs/remote/client';
import { cache } from '../data';
import { measure, measureCoppice, peerScript, workerScript } from '../processes';
import { markdownTable, median } from '../report';
import type { Suite } from '../suite';

const SIZES = [1000, 10_000, 100_000];
const numbers = { target: 'value', features: ['a', 'b', 'c', 'd', 'e', 'f'] };

const TRAININGS: [name: string, ending: string, settings: Library.Settings][] = [
  ['a tree from CSV', 'csv', numbers],
  ['a tree from csv.gz', 'csv.gz', numbers],
  ['a tree from Parquet', 'parquet', numbers],
  ['a tree from xlsx', 'xlsx', numbers],
  ['a tree on a sample of 1,000', 'csv', { ...numbers, sample: 1000 }],
  ['a forest', 'csv', { ...numbers, model: 'forest' }],
  ['a forest with weights', 'csv', { ...numbers, model: 'forest', weight: 'weight' }],
  ['a forest with dates, words and codes', 'csv', { target: 'value', model: 'forest' }],
  ['boosted trees', 'csv', { ...numbers, model: 'boosted' }],
  ['the best model', 'csv', { ...numbers, model: 'best' }],
];

async function throughPanel(path: string, { model, ...experiment }: Library.Settings): Promise<void> {
  const session = new SessionClient(workerScript, { kind: 'file', path, name: basename(path), version: '' });
  try {
    const kind = model === 'best' ? (await session.run('findBest', { experiment })).best : model;
    await session.run('train', { experiment: { ...experiment, model: kind ?? undefined } });
  } finally {
    session.dispose();
  }
}

async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export const interfaces: Suite = async ({ runs, files }) => {
  const { train } = createRequire(import.meta.url)('../../dist/library.cjs') as typeof Library;
  const stems = SIZES.map((rows) => join(cache, `orders-${rows}`));
  stems.forEach((stem, size) => measure(formatsPython(), peerScript('orders.py'), String(SIZES[size]), stem));
  const rows = [];
  for (const [name, ending, settings] of TRAININGS.filter(([name]) => name.includes(files))) {
    const row = [name];
    for (const path of stems.map((stem) => `${stem}.${ending}`)) {
      const times: number[][] = [[], [], []];
      for (let run = 0; run < runs; run++) {
        times[0].push(await secondsOf(() => throughPanel(path, settings)));
        times[1].push(measureCoppice('train', path, settings).seconds);
        times[2].push(await secondsOf(() => train(path, settings)));
      }
      row.push(times.map((each) => median(each).toFixed(1)).join(' / '));
    }
    console.error(row.join('  '));
    rows.push(row);
  }
  const headings = SIZES.map((size) => `${formatCount(size)} rows`);
  return [
    '## From a file to a scored model, in seconds through the panel / the command / the library',
    markdownTable(['training'], headings, rows),
    "The table is made up, and the settings are the defaults. The panel's time leaves out drawing.",
  ].join('\n\n');
};
