import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { certainMetrics } from '../../../src/core/evaluate/certainty';
import { exactInterval } from '../../../src/core/evaluate/binomial';
import { confusionMatrix } from '../../../src/core/evaluate/confusion';
import { averagePrecision } from '../../../src/core/evaluate/curves';
import { computeMetrics } from '../../../src/core/evaluate/metrics';
import { rocCurve } from '../../../src/core/evaluate/roc';
import { exportSklearn } from '../../../src/core/export/sklearn/sklearn';
import { classCounts, featureOf, isLeaf } from '../../../src/core/model/tree';
import { fileWeights } from '../../../src/core/predict/file-weights';
import { scoredOn } from '../../../src/core/train/scored-rows';
import { itWithPandas, pythonJson } from '../../support/python-runner';
import { randomStream } from '../../support/random-table';
import { subjectOf } from '../../support/script-cases';
import { serialRunner } from '../../support/serial-runner';
import { toCsv, trainOn } from '../../support/session';

const HEADER = ['a', 'b', 'kind', 'y', 'w'];
const plain = { target: 'y', features: ['a', 'b', 'kind'], splitBy: 'random', testSize: 0, maxDepth: 'none' };

function rowsOf(seed, classes, weightOf, count = 150) {
  const random = randomStream(seed);
  return Array.from({ length: count }, () => {
    const [a, b, kind] = [random(), random(), Math.floor(40 * random() ** 2)];
    const signal = (a + b + (kind % 2) + random()) / 4;
    const y = classes ? `c${Math.floor(classes * signal)}` : Math.round(1000 * signal);
    return [a.toFixed(4), random() < 0.2 ? '' : b.toFixed(4), random() < 0.1 ? '' : `k${kind}`, y, weightOf(random())];
  });
}

const rounded = (value) => JSON.parse(JSON.stringify(value, (_, at) => (typeof at === 'number' ? +at.toFixed(7) : at)));

function shapeOf(run) {
  const tree = run.tree(0);
  const classes = run.problem.target.classes.length;
  return rounded(
    Array.from({ length: tree.size }, (_, node) => [
      isLeaf(tree, node) ? null : [featureOf(tree, node), tree.weight[node]],
      classes ? classCounts(tree, node, classes) : tree.value[node],
    ]),
  );
}

const trainScores = (run) => scoredOn(run, 'train', serialRunner());

describe('a weight column', () => {
  const variants = [
    {},
    { missing: 'impute', center: true, scale: true },
    { minLeaf: 7, minSplit: 30 },
    { ccpAlpha: 0.002, maxDepth: 4 },
    { classWeight: 'balanced', criterion: 'entropy', maxDepth: 3 },
  ];
  for (const classes of [0, 2, 4]) {
    for (const [seed, variant] of variants.entries()) {
      if (classes === 0 && variant.classWeight) continue;
      it(`equals copies of the rows, with ${classes} classes and ${JSON.stringify(variant)}`, async () => {
        const rows = rowsOf(seed + classes, classes, (draw) => Math.floor(5 * draw));
        const copies = rows.flatMap((row) => Array(row[4]).fill(row));
        const experiment = { ...plain, ...variant, ...(classes === 2 && { positive: 'c1' }) };
        const weighted = await trainOn(toCsv(HEADER, rows), { ...experiment, weight: 'w' });
        const copied = await trainOn(toCsv(HEADER, copies), experiment);
        assert.deepEqual(rounded(weighted.features), rounded(copied.features));
        assert.deepEqual(shapeOf(weighted), shapeOf(copied));
        const [own, expected] = await Promise.all(
          [weighted, copied].map(async (run) => {
            const scored = await trainScores(run);
            const metrics = { ...computeMetrics(scored), rows: 0, found: 0, positives: 0 };
            if (classes === 0) return metrics;
            const shares = confusionMatrix(scored).map((line) => line.map((count) => count / scored.y.length));
            return { metrics, shares, precision: averagePrecision(rocCurve(scored, 1)) };
          }),
        );
        assert.deepEqual(rounded(own), rounded(expected));
      });
    }
  }

  for (const model of ['tree', 'forest']) {
    it(`gives a ${model} that does not depend on the scale of survey weights`, async () => {
      const grow = (scale) => {
        const rows = rowsOf(1, 0, (draw) => scale * (0.7 + Math.round(5000 * draw ** 6)));
        return trainOn(toCsv(HEADER, rows), {
          ...plain,
          model,
          weight: 'w',
          ...(model === 'forest' && { trees: 100 }),
        });
      };
      const [small, large] = [await grow(2 ** -20), await grow(2 ** 10)];
      assert.deepEqual(small.settings, large.settings);
      assert.deepEqual(shapeOf(small), shapeOf(large));
      if (model === 'tree') assert.ok(computeMetrics(await trainScores(small)).rmse < 1e-6, 'light rows get leaves');
    });
  }

  for (const classes of [0, 3]) {
    itWithPandas(`scores as its exported script does with sample_weight, with ${classes} classes`, async () => {
      const text = toCsv(
        HEADER,
        rowsOf(5, classes, (draw) => (draw < 0.05 ? 0 : 300 * draw ** 3), 400),
      );
      const run = await trainOn(text, { ...plain, features: ['a'], weight: 'w', testSize: 0.25, maxDepth: 2 });
      const path = join(mkdtempSync(join(tmpdir(), 'coppice-')), 'data.csv');
      writeFileSync(path, text);
      const script = exportSklearn(subjectOf(run, path));
      const output = pythonJson(script, 'module["scores"](module["test"])', { path, loader: 'pandas' });
      rmSync(dirname(path), { recursive: true });
      const expected = Object.entries(JSON.parse(output.trim().split('\n').at(-1)));
      const metrics = computeMetrics(await scoredOn(run, 'test', serialRunner()));
      assert.deepEqual(rounded(expected.map(([name]) => [name, metrics[name]])), rounded(expected));
    });
  }

  it('takes the interval of accuracy from the effective sample size', () => {
    // Ten rows weigh 3 and are right, and ten weigh 1 and are wrong: 40² / 100 = 16 rows, of which 12 are right.
    const y = Float64Array.from({ length: 20 }, (_, row) => +(row < 10));
    const metrics = certainMetrics({
      target: { classes: ['no', 'yes'], positive: 1 },
      decision: { classWeights: null, threshold: null },
      y,
      weights: y.map((value) => 1 + 2 * value),
      predictions: Float64Array.from({ length: 40 }, (_, at) => at % 2),
    });
    assert.deepEqual([metrics.rows, metrics.accuracy, metrics.accuracyInterval], [20, 0.75, exactInterval(12, 16)]);
  });

  const withWeight = (weight) => {
    const rows = rowsOf(1, 2, () => 1.5, 40);
    rows[4][4] = weight;
    return trainOn(toCsv(HEADER, rows), { ...plain, features: undefined, weight: 'w' });
  };

  it('refuses a negative or missing weight by its line', async () => {
    await assert.rejects(withWeight(-2), /"w" is negative \(-2\) on line 6;/);
    await assert.rejects(withWeight(''), /"w" is missing or not a number on line 6;/);
  });

  it('is no feature, and leaves out a row that weighs 0', async () => {
    const { problem, features } = await withWeight(0);
    assert.ok(!features.some(({ name }) => name === 'w'));
    assert.equal(problem.train.rows.length, 39);
    assert.deepEqual(problem.notices.find(({ code }) => code === 'zero-weight').lines, [6]);
  });

  it('is not needed in a file to predict', async () => {
    const { problem, experiment } = await withWeight(2);
    const y = new Float64Array(40);
    assert.equal(fileWeights(problem.table, experiment, y).weights[4], 2);
    const lacking = fileWeights({ ...problem.table, columns: problem.table.columns.slice(0, 4) }, experiment, y);
    assert.deepEqual([lacking.scorable, lacking.weights], [true, undefined]);
  });
});
