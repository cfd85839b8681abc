import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Cancelled } from '../../../src/core/errors';
import { shapValues } from '../../../src/core/explain/shap/shap';
import { gaussLegendre } from '../../../src/core/explain/shap/shap-quadrature';
import { AVERAGE } from '../../../src/core/model/ensemble';
import { childFor, classCounts, featureOf, leftChild } from '../../../src/core/model/tree';
import { cancel } from '../../../src/core/parallel';
import { matrixReader } from '../../../src/core/prepare/features/matrix';
import { randomStream, randomTable } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { toCsv, trainOn } from '../../support/session';
import { sketchedTree } from './sketched-tree';

const near = (actual, expected, within = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
const rowOf = ({ values, width }, row) => values.subarray(row * width, (row + 1) * width);

/** The prediction when only some features are known, and other questions are answered as training rows were. */
function expectation({ trees, target: { classes } }, row, output, isKnown) {
  const below = (tree, node) => {
    const left = leftChild(tree, node);
    if (left === 0) {
      return classes.length ? classCounts(tree, node, classes.length)[output] / tree.weight[node] : tree.value[node];
    }
    const feature = featureOf(tree, node);
    if (isKnown(feature)) return below(tree, childFor(tree, node, row[feature]));
    return sum([left, left + 1].map((child) => tree.weight[child] * below(tree, child))) / tree.weight[node];
  };
  return sum(trees.map((tree) => below(tree, 0))) / trees.length;
}

/** Shapley's definition, over every subset of `players`. */
function bruteForce(model, row, output, players) {
  const worth = Array.from({ length: 2 ** players.length }, (_, set) =>
    expectation(model, row, output, (feature) => (set >> players.indexOf(feature)) & 1),
  );
  return players.map((_, player) => {
    const gains = worth.map((without, set) => {
      if ((set >> player) & 1) return 0;
      const size = set.toString(2).replaceAll('0', '').length;
      return factorial(size) * factorial(players.length - size - 1) * (worth[set | (1 << player)] - without);
    });
    return sum(gains) / factorial(players.length);
  });
}

async function assertShapley(model, matrix, players = model.features.map((_, feature) => feature)) {
  const { baseline, values, outputCount } = await shapValues(model, matrix, 'all', serialRunner());
  assert.equal(outputCount, Math.max(1, model.target.classes.length));
  const picks = Int32Array.from({ length: matrix.rowCount }, (_, row) => (row + 1) % outputCount);
  const picked = await shapValues(model, matrix, picks, serialRunner());
  picked.values.forEach((value, at) => near(value, values[at * outputCount + picks[Math.floor(at / matrix.width)]]));
  for (let row = 0; row < matrix.rowCount; row++) {
    for (let output = 0; output < outputCount; output++) {
      const mean = expectation(model, [], output, () => false);
      near(baseline[output], mean);
      bruteForce(model, rowOf(matrix, row), output, players).forEach((expected, player) =>
        near(values[(row * matrix.width + players[player]) * outputCount + output], expected),
      );
    }
  }
}

async function trained(text, experiment, rowCount) {
  const run = await trainOn(text, experiment);
  const { columns, rows } = run.problem.train;
  return { model: run.model(), matrix: matrixReader(run.features, columns)(rows.subarray(0, rowCount)) };
}

/** A chain of questions with a twig at each. Odd features are categories. Rows follow it with probability `loyalty`. */
function chain(depth, players, width, loyalties) {
  const random = randomStream(depth + width);
  const leaf = () => [1 + Math.floor(50 * random()), Math.floor(50 * random())];
  const question = (feature) => ({
    feature,
    missingRight: random() < 0.5,
    ...(feature % 2 ? { rightLevels: [1 + Math.floor(5 * random())] } : { threshold: 5 * random() }),
  });
  let root = leaf();
  for (let step = 0; step < depth; step++) {
    const twig = { ...question(players[Math.floor(players.length * random())]), left: leaf(), right: leaf() };
    root = { ...question(players[step % players.length]), left: root, right: step === 0 ? leaf() : twig };
  }
  const cell = (loyalty) => (random() < loyalty ? 0 : random() < 0.3 ? NaN : Math.floor(6 * random()));
  const values = Float64Array.from(loyalties.flatMap((loyalty) => Array.from({ length: width }, () => cell(loyalty))));
  return {
    model: { trees: [sketchedTree(root)], combination: AVERAGE, target: { classes: ['no', 'yes'] } },
    matrix: { values, rowCount: loyalties.length, width },
  };
}

function noisyForest(classes) {
  const random = randomStream(classes);
  const rows = Array.from({ length: 1500 }, () => [random(), random(), random(), `c${Math.floor(classes * random())}`]);
  const settings = { model: 'forest', trees: 70, maxFeatures: 2, minSplit: 2, features: ['a', 'b', 'c'] };
  return trained(toCsv(['a', 'b', 'c', 'y'], rows), { target: 'y', ...settings }, 20);
}

describe('SHAP values', () => {
  it('rest on a quadrature that integrates every power below twice its points', () => {
    for (const count of [1, 2, 3, 10, 30, 200]) {
      const { points, weights } = gaussLegendre(count);
      for (let power = 0; power < 2 * count; power++) {
        near(sum(weights.map((weight, index) => weight * points[index] ** power)), 1 / (power + 1), 1e-14);
      }
    }
  });

  for (const classes of [0, 2, 4]) {
    it(`equal brute-force Shapley values, for ${classes ? `${classes} classes` : 'regression'}`, async () => {
      const models = fc.constantFrom({}, { maxDepth: 2 }, { model: 'forest', trees: 3, maxFeatures: 2, minSplit: 2 });
      const property = fc.asyncProperty(randomTable({ classes }), models, async ({ text, experiment }, settings) => {
        const { model, matrix } = await trained(text, { ...experiment, ...settings }, 6);
        await assertShapley(model, matrix);
      });
      await fc.assert(property, { seed: 5, numRuns: 30 });
    });
  }

  it('equal them on a tree 60 deep that asks again and again about 9 of 500 features', async () => {
    const players = [0, 1, 30, 31, 32, 33, 63, 64, 499];
    const { model, matrix } = chain(60, players, 500, [1, 0.9, 0.7, 0.4, 0]);
    await assertShapley(model, matrix, players);
  });

  for (const [depth, width] of [
    [60, 7],
    [60, 60],
    [1500, 40],
  ]) {
    it(`add up to the prediction on a tree ${depth} deep, of ${width} features`, async () => {
      const players = Array.from({ length: width }, (_, feature) => feature);
      const { model, matrix } = chain(depth, players, width, [1, 0.99, 0.95, 0.9, 0.8, 0.5, 0.2, 0]);
      assert.ok(model.trees[0].depth >= depth);
      const { baseline, values } = await shapValues(model, matrix, new Int32Array(8).fill(1), serialRunner());
      for (let row = 0; row < matrix.rowCount; row++) {
        const prediction = expectation(model, rowOf(matrix, row), 1, () => true);
        near(baseline[1] + sum(rowOf({ values, width }, row)), prediction, 1e-12);
      }
    });
  }

  it('are zero for a tree of one leaf', async () => {
    const model = { trees: [sketchedTree([3, 1])], combination: AVERAGE, target: { classes: ['no', 'yes'] } };
    const matrix = { values: Float64Array.of(7), rowCount: 1, width: 1 };
    const expected = { baseline: [0.75, 0.25], values: Float64Array.of(0, 0), outputCount: 2 };
    assert.deepEqual(await shapValues(model, matrix, 'all', serialRunner()), expected);
  });

  for (const classes of [2, 5]) {
    it(`are the same to the last digit for any threads and other rows, with ${classes} classes`, async () => {
      const { model, matrix } = await noisyForest(classes);
      const all = await shapValues(model, matrix, 'all', serialRunner());
      assert.deepEqual(await shapValues(model, matrix, 'all', { ...serialRunner(), threads: 16 }), all);
      for (let row = 0; row < matrix.rowCount; row++) {
        const alone = { values: rowOf(matrix, row), rowCount: 1, width: 3 };
        const { values } = await shapValues(model, alone, 'all', serialRunner());
        assert.deepEqual(values, rowOf({ values: all.values, width: 3 * classes }, row));
      }
      await assertShapley(model, { ...matrix, rowCount: 1 });
    });
  }

  it('stop when cancelled', async () => {
    const { model, matrix } = chain(5, [0, 1], 2, [1]);
    const runner = serialRunner();
    cancel(runner.cancelled);
    await assert.rejects(shapValues(model, matrix, 'all', runner), Cancelled);
  });
});
