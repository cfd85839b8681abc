import assert from 'node:assert/strict';
import { computeMetrics } from '../../../src/core/evaluate/metrics';
import { seededShuffle } from '../../../src/core/table/shuffle';
import { scoredOn } from '../../../src/core/train/scored-rows';
import { serialRunner } from '../../support/serial-runner';
import { trainOn } from '../../support/session';
import { generate, noise } from '../prepare/problems';

const metricsOn = async (run, rows) => computeMetrics(await scoredOn(run, rows, serialRunner()));
const shuffled = (count) => seededShuffle(5)(Uint32Array.from({ length: count }, (_, index) => index));

/** By chance, the AUC of n balanced rows has a standard error of 1 / sqrt(3n), and R² is not above 0. */
async function assertChance(run, rows) {
  const count = (rows === 'test' ? run.problem.test : run.problem.train).rows.length;
  const { auc, r2 } = await metricsOn(run, rows);
  if (auc === undefined) assert.ok(r2 < 10 / count, `${rows} R² ${r2}`);
  else assert.ok(Math.abs(auc - 0.5) < 4 / Math.sqrt(3 * count), `${rows} AUC ${auc}`);
}

const TARGETS = { classes: (place) => (place % 2 ? 'cat' : 'dog'), numbers: (place) => place % 101 };
const TABLES = {
  'a few columns': { count: 1200, kind: (index) => `kind ${index % 12}` },
  // 250 of the levels are common enough to escape pooling.
  'a category of 5,000 levels': { count: 9750, kind: (index) => `kind ${index < 5000 ? index % 250 : index}` },
};

describe('shuffled labels', () => {
  for (const [table, { count, kind }] of Object.entries(TABLES)) {
    for (const [task, labelOf] of Object.entries(TARGETS)) {
      it(`score at chance for ${task} and ${table}`, async () => {
        const places = shuffled(count);
        const text = generate(count, { a: noise, b: noise, kind, y: (index) => labelOf(places[index]) });
        const experiment = { target: 'y', features: ['a', 'b', 'kind'], folds: 3 };
        const forest = await trainOn(text, { ...experiment, model: 'forest', trees: 20, minLeaf: 1 });
        const { auc, r2 } = await metricsOn(forest, 'train');
        assert.ok(auc > 0.9 || r2 > 0.5, 'The forest must learn the noise, or a leak could not show.');
        for (const rows of ['crossValidated', 'outOfBag', 'test']) await assertChance(forest, rows);
        for (const maxDepth of ['auto', 'none']) {
          const tree = await trainOn(text, { ...experiment, maxDepth });
          for (const rows of ['crossValidated', 'test']) await assertChance(tree, rows);
        }
      });
    }
  }

  it('score at chance out of bag although the pilot chose by those rows', async () => {
    const places = shuffled(800);
    const text = generate(800, { a: noise, b: noise, c: noise, y: (index) => TARGETS.classes(places[index]) });
    const run = await trainOn(text, { target: 'y', model: 'forest', trees: 100 });
    assert.ok('maxFeatures' in run.fit.pilot);
    await assertChance(run, 'outOfBag');
  });
});

describe('labels that only their group or their day gives away', () => {
  const places = shuffled(300);
  const text = generate(3000, {
    unit: (index) => Math.floor(index / 10),
    trace: (_, { unit }) => unit + 0.5,
    y: (_, { unit }) => TARGETS.classes(places[unit]),
  });
  const experiment = { target: 'y', features: ['trace'], maxDepth: 'none', folds: 5 };

  it('fool a random split', async () => {
    assert.ok((await metricsOn(await trainOn(text, experiment), 'crossValidated')).auc > 0.95);
  });

  for (const splitBy of ['group', 'time']) {
    it(`fool neither the folds nor the test rows of a split by ${splitBy}`, async () => {
      const run = await trainOn(text, { ...experiment, splitBy, splitColumn: 'unit' });
      for (const rows of ['crossValidated', 'test']) assert.ok((await metricsOn(run, rows)).auc < 0.7, rows);
    });
  }
});
