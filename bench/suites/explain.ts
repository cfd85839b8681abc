import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { shapPython } from '../../scripts/peers.js';
import { formatCount } from '../../src/core/numbers';
import { plural } from '../../src/core/words';
import { measurePeer } from '../contestants';
import { cache, prepareCase, type PreparedCase } from '../data';
import { measure, workerScript } from '../processes';
import { geometricMean, markdownTable, median } from '../report';
import type { Suite, SuiteOptions } from '../suite';
import type { ExplainingRequest, ExplainingTimes } from '../time-explaining';

/** The shap package takes up to a second for each row of these forests. */
const SHAP_ROWS = 10;

type PeerTimes = Omit<ExplainingTimes, 'shapOnAllThreads'> & { versions: string };

/** Bundled as the product is, since the engine's loops rely on inlined constants. */
function bundleTimer(): string {
  const outfile = join(cache, 'time-explaining.cjs');
  const entryPoints = [join(import.meta.dirname, '../time-explaining.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', minifySyntax: true });
  return outfile;
}

function contest(data: PreparedCase, timer: string, { threads, trees, runs }: SuiteOptions) {
  const { name, csv, target, task, features, testSize, seed, maxFeatures } = data;
  const forest = { model: 'forest', trees, maxFeatures, minLeaf: 1, minSplit: 2 } as const;
  const request: ExplainingRequest = {
    csv,
    experiment: { target, task, features, testSize, seed, ...forest },
    threads,
    shapRows: SHAP_ROWS,
    workerScript,
  };
  console.error(`${name}: explaining with Coppice`);
  const times = Array.from(
    { length: runs },
    () => measure<ExplainingTimes>(process.execPath, timer, JSON.stringify(request)).output,
  );
  console.error(`${name}: explaining with shap and scikit-learn`);
  const settings = { trees, maxFeatures, threads, shapRows: SHAP_ROWS };
  const theirs = measurePeer<PeerTimes>(shapPython(), 'explain.py', data, settings).output;
  const ours = (figure: keyof ExplainingTimes) => median(times.map((run) => run[figure]));
  return { name, ours, theirs };
}

export const explain: Suite = (options) => {
  const timer = bundleTimer();
  const contests = options.cases.map((given) => contest(prepareCase(given), timer, options));
  const perRow = (seconds: number) => ((1000 * seconds) / SHAP_ROWS).toFixed(1);
  const ratios = (figure: 'shap' | 'permutation') => contests.map(({ ours, theirs }) => theirs[figure] / ours(figure));
  const times = (ratio: number) => `${ratio.toFixed(1)}x`;
  const threads = plural(options.threads, 'thread');
  return [
    `## Explaining a forest of ${plural(options.trees, 'fully grown tree')}`,
    `SHAP values of every class, in milliseconds a row, over the first ${SHAP_ROWS} test rows:`,
    markdownTable(
      ['case'],
      ['our leaves', 'their leaves', 'Coppice, one thread', 'shap', 'ratio', `Coppice, ${threads}`],
      contests.map(({ name, ours, theirs }, index) => [
        name,
        ...[ours('leaves'), theirs.leaves].map(formatCount),
        ...[ours('shap'), theirs.shap].map(perRow),
        times(ratios('shap')[index]),
        perRow(ours('shapOnAllThreads')),
      ]),
    ),
    `Permutation importance, in seconds on ${threads}:`,
    markdownTable(
      ['case'],
      ['Coppice', 'scikit-learn', 'ratio'],
      contests.map(({ name, ours, theirs }, index) => [
        name,
        ...[ours('permutation'), theirs.permutation].map((seconds) => seconds.toFixed(3)),
        times(ratios('permutation')[index]),
      ]),
    ),
    `The peer's time over ours, geometric mean: SHAP ${times(geometricMean(ratios('shap')))}, ` +
      `permutation importance ${times(geometricMean(ratios('permutation')))}.`,
    'The shap package uses one thread, so its ratio is to one of ours; building its explainer is not timed. The two ' +
      "importances are each library's default: Coppice shuffles each column anew for every tree, on that tree's " +
      'out-of-bag rows or a sample of them; scikit-learn shuffles it 5 times on the test rows, for the whole forest. ' +
      'The peers run once.',
    `Versions: ${contests[0].theirs.versions}.`,
  ].join('\n\n');
};
