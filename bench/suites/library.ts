import { createRequire } from 'node:module';
import { RandomForestClassifier } from 'ml-random-forest';
import { draw } from '../../test/support/draw';
import type * as Library from '../../src/index';
import { markdownTable, median } from '../report';
import type { Suite } from '../suite';

const [ROWS, COLUMNS, TREES] = [1000, 10, 10];

/** The same rows for both: a class that depends on three of ten columns, and on chance. */
function makeRows(first: number) {
  const matrix = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) => draw(first + row, column)),
  );
  const labels = matrix.map(([a, b, c], row) => Number(a + 2 * b * c + 0.3 * draw(first + row, COLUMNS) > 1.1));
  const records = matrix.map((values, row) => ({
    ...Object.fromEntries(values.map((value, column) => [`x${column}`, value])),
    y: labels[row],
  }));
  return { matrix, labels, records };
}

async function timed<Result>(work: () => Result | Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

export const library: Suite = async ({ runs, threads }) => {
  const { train } = createRequire(import.meta.url)('../../dist/library.cjs') as typeof Library;
  const [training, test] = [makeRows(0), makeRows(ROWS)];
  const coppice = (settings: Omit<Library.Settings, 'target'>) => async () => {
    const { model } = await train(training.records, { target: 'y', testSize: 0, ...settings }, { threads });
    return (row: number) => Number(model.predict(test.records[row]).prediction);
  };
  const contestants = {
    [`ml-random-forest, ${TREES} trees`]: () => {
      // Its out-of-bag score throws where every tree has drawn a row.
      const forest = new RandomForestClassifier({ nEstimators: TREES, seed: 1, noOOB: true });
      forest.train(training.matrix, training.labels);
      return (row: number) => forest.predict([test.matrix[row]])[0];
    },
    [`Coppice, ${TREES} trees`]: coppice({ model: 'forest', trees: TREES }),
    'Coppice, default tree': coppice({ model: 'tree' }),
    'Coppice, default forest': coppice({ model: 'forest' }),
    'Coppice, default boosted': coppice({ model: 'boosted' }),
  };
  const rows = [];
  for (const [name, fit] of Object.entries(contestants)) {
    const fits = [];
    for (let run = 0; run < runs; run++) fits.push(await timed(fit));
    const predict = fits[0].result;
    const right = test.labels.filter((label, row) => predict(row) === label).length;
    const alone = [];
    for (let row = 0; row < ROWS; row++) alone.push((await timed(() => predict(row))).seconds);
    const seconds = median(fits.map((each) => each.seconds));
    rows.push([name, seconds.toFixed(2), (1000 * median(alone)).toFixed(3), (right / ROWS).toFixed(3)]);
  }
  const table = markdownTable(['model'], ['training, s', 'one row, ms', 'test accuracy'], rows);
  const note = "Coppice's training includes starting its threads and scoring the model.";
  return `## The library, on 1,000 records of ${COLUMNS} columns\n\n${table}\n\n${note}`;
};
