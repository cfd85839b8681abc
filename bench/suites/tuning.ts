import assert from 'node:assert/strict';
import { rscript, scikitLearnPython } from '../../scripts/peers.js';
import { formatNumber } from '../../src/core/numbers';
import { settingName } from '../../src/core/setting-names';
import { plural } from '../../src/core/words';
import { SessionClient } from '../../src/jobs/remote/client';
import type { TuneResult } from '../../src/jobs/train/tune';
import { cases } from '../cases';
import { measurePeer } from '../contestants';
import { prepareCase, type PreparedCase, publicFile } from '../data';
import { measureCoppice, workerScript } from '../processes';
import { markdownTable, median } from '../report';
import type { Suite, SuiteOptions } from '../suite';

interface Search {
  seconds: number;
  /** The cross-validated score of each candidate. */
  scores: number[];
}

interface Contest {
  title: string;
  best: (...scores: number[]) => number;
  coppice: () => Search;
  peerName: string;
  peer: () => Search & { version: string };
}

const sameRows = ({ target, task, features, testSize, seed }: PreparedCase) =>
  ({ target, task, features, testSize, seed, model: 'forest', minLeaf: 1 }) as const;

function penguinGrid({ threads }: SuiteOptions): Contest {
  const sizes = ['Culmen Length (mm)', 'Culmen Depth (mm)', 'Flipper Length (mm)', 'Body Mass (g)'];
  const data = prepareCase({
    name: 'penguins',
    data: { file: 'course/penguins_raw.csv' },
    target: 'Species',
    task: 'classification',
    complete: [...sizes, 'Delta 15 N (o/oo)', 'Delta 13 C (o/oo)'],
    testSize: 0.25,
    maxFeatures: 2,
  });
  const grid = { maxFeatures: [1, 2, 3], minSplit: [5, 6, 7, 8, 10], trees: [700, 800, 900, 1000, 1100] };
  const work = { folds: 10, threads };
  return {
    title: `penguins: 75 forests, ${work.folds} folds (AUC)`,
    best: Math.max,
    coppice() {
      const { output, seconds } = measureCoppice<{ candidates: { score: number }[] }>(
        'tune',
        data.csv,
        { ...sameRows(data), ...work, missing: 'drop' },
        ...Object.entries(grid).map(([key, values]) => `--grid=${settingName(key)}=${values}`),
      );
      return { seconds, scores: output.candidates.map(({ score }) => score) };
    },
    peerName: 'ranger',
    peer: () => measurePeer<Search & { version: string }>(rscript(), 'grid.R', data, { ...work, grid }).output,
  };
}

function diamondSweep({ threads, trees }: SuiteOptions): Contest {
  const data = prepareCase(cases.filter(({ name }) => name === 'diamonds-price')[0]);
  const depths = Array.from({ length: 20 }, (_, index) => index + 1);
  // More folds would keep the peer's loop going for many minutes.
  const work = { depths, folds: 2, trees, maxFeatures: data.maxFeatures, threads };
  return {
    title: `diamonds: depths 1-20 of ${plural(trees, 'tree')}, ${work.folds} folds (RMSE)`,
    best: Math.min,
    coppice() {
      const settings = { ...sameRows(data), ...work, minSplit: 2 };
      const { output, seconds } = measureCoppice<{ depths: { cv: number }[] }>('sweep', data.csv, settings);
      return { seconds, scores: output.depths.map(({ cv }) => cv) };
    },
    peerName: 'scikit-learn',
    peer: () => measurePeer<Search & { version: string }>(scikitLearnPython(), 'sweep.py', data, work).output,
  };
}

function rowsOf({ title, best, coppice, peerName, peer }: Contest, runs: number): string[][] {
  console.error(`${title}: Coppice`);
  const ours = Array.from({ length: runs }, coppice);
  console.error(`${title}: ${peerName}`);
  const theirs = peer();
  assert.equal(ours[0].scores.length, theirs.scores.length, 'Coppice and the peer must try as many candidates.');
  const ourSeconds = median(ours.map(({ seconds }) => seconds));
  const figures = ({ seconds, scores }: Search) => [
    seconds.toFixed(2),
    `${(seconds / ourSeconds).toFixed(1)}x`,
    formatNumber(best(...scores)),
  ];
  return [
    [title, 'Coppice', ...figures({ ...ours[0], seconds: ourSeconds })],
    ['', `a loop over ${peerName} ${theirs.version}`, ...figures(theirs)],
  ];
}

/** Seconds until the panel's search has scored every candidate once, and until it has finished. */
async function racingSeconds({ threads }: SuiteOptions): Promise<number[]> {
  const source = { kind: 'file', path: publicFile('course/diamonds.csv'), name: 'diamonds.csv', version: '' } as const;
  const session = new SessionClient(workerScript, source, { threads });
  const experiment = { target: 'price', model: 'forest' } as const;
  try {
    await session.run('train', { experiment });
    const start = performance.now();
    let ranked = Infinity;
    const onPartial = ({ candidates }: TuneResult) => {
      if (candidates.every(({ folds }) => folds > 0)) ranked = Math.min(ranked, performance.now());
    };
    await session.run('tune', { experiment, candidates: 4 }, { onPartial });
    return [ranked, performance.now()].map((end) => (end - start) / 1000);
  } finally {
    session.dispose();
  }
}

export const tuning: Suite = async (options) => {
  const rows = [penguinGrid, diamondSweep].flatMap((contest) => rowsOf(contest(options), options.runs));
  const [ranked, finished] = (await racingSeconds(options)).map((seconds) => seconds.toFixed(1));
  return [
    '## Tuning',
    markdownTable(['search', 'library'], ['seconds', 'ratio', 'best cross-validated score'], rows),
    "Coppice's time is that of its whole process, from start-up and reading the CSV. A peer's is that of its loop " +
      'alone, run once. The grid ends with a refit and its test; the sweep also scores the training, out-of-bag and ' +
      'test rows at every depth. Both sides have the same training rows, and draw their own folds.',
    `In one run, the panel ranked four forests on the diamonds after ${ranked} s, and finished after ${finished} s.`,
  ].join('\n\n');
};
