import assert from 'node:assert/strict';
import { impurityImportance } from '../../../src/core/explain/importance/impurity-importance';
import { permutationImportance } from '../../../src/core/explain/importance/permutation';
import { ShuffledWalk } from '../../../src/core/explain/importance/shuffled-walk';
import { leaderSentences } from '../../../src/core/explain/leaders/leaders';
import { Grid, votersOf } from '../../../src/core/explain/regions/slice';
import { explainRow } from '../../../src/core/explain/shap/reasons';
import { shapValues } from '../../../src/core/explain/shap/shap';
import { predictMatrix } from '../../../src/core/model/predict/predict';
import { childFor, featureOf, leftChild } from '../../../src/core/model/tree';
import { newCancelFlag } from '../../../src/core/parallel';
import { matrixReader } from '../../../src/core/prepare/features/matrix';
import { methodsOf } from '../../../src/core/report/facts';
import { modelSentences } from '../../../src/core/report/model-sentences';
import { memberPredictions } from '../../../src/core/train/member-predictions';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { toCsv, trainOn } from '../../support/session';

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) <= 1e-9, `${actual} is not ${expected}`);
const allNear = (actual, expected) => {
  assert.equal(actual.length, expected.length);
  actual.forEach((value, at) => near(value, expected[at]));
};
const sum = (values) => values.reduce((total, value) => total + value, 0);
const predict = (model, rows) =>
  predictMatrix(model, { values: Float64Array.from(rows.flat()), rowCount: rows.length, width: 3 }, newCancelFlag());

/** Each target rises with a signal to which a gives most, b a little and c nothing. */
const TARGETS = {
  'a number': { cell: (signal) => signal.toFixed(2), link: 'identity' },
  'a count': {
    cell: (signal) => Math.round(3 * signal),
    link: 'log',
    settings: { criterion: 'poisson', task: 'regression' },
  },
  'two classes': { cell: (signal) => (signal > 3 ? 'yes' : 'no'), link: 'logit' },
  'three classes': { cell: (signal) => (signal > 4 ? 'high' : signal > 2.5 ? 'mid' : 'low'), link: 'softmax' },
};

function table(cell) {
  const random = randomStream(7);
  const rows = Array.from({ length: 240 }, () => {
    const [a, b, c] = [random(), random(), random()];
    return [a.toFixed(2), b.toFixed(2), c.toFixed(2), cell(4 * a + 1.5 * b + random())];
  });
  return toCsv(['a', 'b', 'c', 'y'], rows);
}

/** An output's score when only some features are known, and other questions are answered as training rows were. */
function score({ trees, combination: { base, members, link } }, row, output, known) {
  const below = (tree, node) => {
    const left = leftChild(tree, node);
    if (left === 0) return tree.value[node];
    const feature = featureOf(tree, node);
    if (known.includes(feature)) return below(tree, childFor(tree, node, row[feature]));
    return sum([left, left + 1].map((child) => tree.weight[child] * below(tree, child))) / tree.weight[node];
  };
  const own = output % base.length;
  const total = base[own] + sum(trees.map((tree, at) => (at % base.length === own ? below(tree, 0) : 0))) / members;
  return link === 'logit' && output === 0 ? -total : total;
}

const ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => order.split('').map(Number));

const shapley = (model, row, output, feature) =>
  sum(
    ORDERS.map((order) => {
      const before = order.slice(0, order.indexOf(feature));
      return score(model, row, output, [...before, feature]) - score(model, row, output, before);
    }),
  ) / ORDERS.length;

describe('a boosted member', () => {
  for (const split of [{ splitBy: 'random' }, { splitBy: 'group', splitColumn: 'site' }]) {
    it(`is found again beside level means, with a split by ${split.splitBy}`, async () => {
      const random = randomStream(3);
      const rows = Array.from({ length: 900 }, (_, row) => {
        const [store, a] = [Math.floor(130 * random()), random()];
        return [`s${store}`, `site${row % 40}`, a.toFixed(2), ((store % 7) + a + random()).toFixed(2)];
      });
      const experiment = { target: 'y', model: 'boosted', trees: 5, maxLeaves: 4, features: ['store', 'a'], ...split };
      const run = await trainOn(toCsv(['store', 'site', 'a', 'y'], rows), experiment);
      assert.ok(run.features.some(({ part }) => part?.kind === 'mean'));
      const found = await memberPredictions(run.model(), run.experiment, run.problem, serialRunner());
      allNear(found, await run.predictions('crossValidated', serialRunner()));
    });
  }
});

for (const [name, { cell, link, ...more }] of Object.entries(TARGETS)) {
  describe(`boosted trees for ${name}`, () => {
    let run, model, matrix, rows;
    before(async () => {
      const settings = 'settings' in more ? more.settings : {};
      const experiment = { target: 'y', model: 'boosted', trees: 25, maxLeaves: 5, features: ['a', 'b', 'c'] };
      run = await trainOn(table(cell), { ...experiment, ...settings });
      model = run.model();
      matrix = matrixReader(run.features, run.problem.train.columns)(run.problem.train.rows.subarray(0, 8));
      rows = Array.from({ length: 8 }, (_, row) => [...matrix.values.subarray(3 * row, 3 * row + 3)]);
    });

    it("have the SHAP values of Shapley's definition, before the link", async () => {
      const { baseline, values, outputCount } = await shapValues(model, matrix, 'all', serialRunner());
      const outputs = [...Array(outputCount).keys()];
      allNear(
        baseline,
        outputs.map((output) => score(model, [], output, [])),
      );
      allNear(
        values,
        rows.flatMap((row) => [0, 1, 2].flatMap((at) => outputs.map((output) => shapley(model, row, output, at)))),
      );
      for (const output of outputs) {
        const one = { values: Float64Array.from(rows[0]), rowCount: 1, width: 3 };
        const reasons = await explainRow(model, one, ['', '', ''], serialRunner(), output);
        assert.equal(reasons.link, link);
        near(reasons.value, score(model, rows[0], output, [0, 1, 2]));
        near(reasons.baseline + sum(reasons.contributions.map(({ value }) => value)), reasons.value);
      }
    });

    it('give in a slice what they predict', () => {
      const values = [0.1, 0.5, 0.9];
      const [sliced] = new Grid({ feature: 0, values }).predict(votersOf(run), [rows[0]]);
      allNear(
        sliced,
        predict(
          model,
          values.map((value) => rows[0].with(0, value)),
        ),
      );
    });

    it('lose by a shuffle what predicting the shuffled rows loses', () => {
      const { length } = model.target.classes;
      const lossOf = (predictions, at, row) => (predictions[at * Math.max(1, length)] - row) ** 2;
      const meanLoss = (cells) => sum(rows.map((_, row) => lossOf(predict(model, cells), row, row))) / 8;
      const shuffle = { rows: Int32Array.from(rows.keys()), distances: Int32Array.of(1, 3, 5) };
      const expected = [...shuffle.distances].map(
        (ahead, at) => meanLoss(rows.map((row, from) => row.with(at, rows[(from + ahead) % 8][at]))) - meanLoss(rows),
      );
      allNear(new ShuffledWalk(matrix).summedLossRises(model, length, shuffle, lossOf), expected);
    });

    it('rank the columns as the data was made', async () => {
      const shuffled = await permutationImportance(run, serialRunner());
      for (const columns of [shuffled?.columns ?? [], await impurityImportance(model, serialRunner())])
        assert.deepEqual(
          columns.map((column) => column.name),
          ['a', 'b', 'c'],
        );
      const [leaders, direction] = leaderSentences(model);
      assert.match(leaders, /relies most on a /);
      assert.match(
        direction,
        /(Predicted y|yes|high) is higher where a is (above|high)|low is higher where a is (at most|below|low)/,
      );
    });

    it('find again the member that held each training row out', async () => {
      const found = await memberPredictions(model, run.experiment, run.problem, serialRunner());
      allNear(found, await run.predictions('crossValidated', serialRunner()));
    });

    it('are described with their rounds, leaves and members', () => {
      const text = modelSentences(methodsOf(run, 'data.csv')).join(' ');
      assert.match(
        text,
        new RegExp(`averaged ${model.combination.members} sequences .* in 25 rounds .* at most 5 leaves`),
      );
    });
  });
}
