import assert from 'node:assert/strict';
import fc from 'fast-check';
import { experimentSchema } from '../../../src/core/experiment';
import { keepColumnsPatch } from '../../../webview/settings/patches';
import { randomStream } from '../../support/random-table';
import { openSession, textSource, toCsv } from '../../support/session';

const ask = (text, job, input) => openSession(textSource(text)).job(job, input);
const means = ({ columns }) => Object.fromEntries(columns.map(({ name, mean }) => [name, mean]));
const near = (actual, expected, room) => assert.ok(Math.abs(actual - expected) <= room, `${actual} is not ${expected}`);

function sums(count, seed = 3) {
  const random = randomStream(seed);
  const rows = Array.from({ length: count }, () => [random(), random(), random()]);
  return toCsv(
    ['a', 'b', 'noise', 'y'],
    rows.map(([a, b, noise]) => [a, b, noise, 2 * a + b]),
  );
}

describe('impurity importance', () => {
  const grid = (target) =>
    toCsv(
      ['a', 'b', 'c', 'y'],
      Array.from({ length: 32 }, (_, row) => [row & 1, (row >> 1) & 1, (row >> 2) & 1]).map((row) => [
        ...row,
        target(row),
      ]),
    );
  const shares = async (text, settings) => {
    const experiment = { target: 'y', features: ['a', 'b', 'c'], testSize: 0, maxDepth: 'none', ...settings };
    return means(await ask(text, 'importance', { experiment, method: 'impurity' }));
  };

  it("is each term's share of the variance of a sum, down to the model's depth", async () => {
    const text = grid(([a, b]) => 3 * a + b);
    const { a, b, c } = await shares(text, { task: 'regression' });
    near(a, 9 / 10, 1e-6);
    near(b, 1 / 10, 1e-6);
    assert.equal(c, 0);
    assert.deepEqual(await shares(text, { task: 'regression', maxDepth: 1 }), { a: 1, b: 0, c: 0 });
  });

  // Classes of 1/2, 1/4 and 1/4. Gini falls from 5/8 to 1/4 at the first split, and entropy from 3/2 bits to 1/2.
  // With equal weights, Gini falls from 2/3 to 1/3.
  for (const [settings, first] of [
    [{ criterion: 'gini' }, 3 / 5],
    [{ criterion: 'entropy' }, 2 / 3],
    [{ classWeight: 'balanced' }, 1 / 2],
  ]) {
    it(`weighs each split by its rows, with ${JSON.stringify(settings)}`, async () => {
      const { a, b } = await shares(
        grid(([x, z]) => (x ? 'p' : z ? 'q' : 'r')),
        settings,
      );
      near(a, first, 1e-12);
      near(b, 1 - first, 1e-12);
    });
  }

  it('adds up to 1 for any forest', () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 999 }), fc.integer({ min: 1, max: 6 }), async (seed, maxDepth) => {
        const experiment = { target: 'y', model: 'forest', trees: 4, maxDepth, seed };
        const { a, b, noise } = means(await ask(sums(60, seed), 'importance', { experiment, method: 'impurity' }));
        near(a + b + noise, 1, 1e-12);
      }),
      { seed: 1, numRuns: 15 },
    ));
});

describe('the importance job', () => {
  it("streams estimates from a forest's first trees, which are those of the smaller forest", async () => {
    const session = openSession(textSource(sums(100)));
    const experiment = { target: 'y', model: 'forest', maxFeatures: 2, minSplit: 2 };
    const early = [];
    const onPartial = (result) => early.push(result);
    const whole = await session.job('importance', { experiment: { ...experiment, trees: 20 } }, { onPartial });
    const smaller = await session.job('importance', { experiment: { ...experiment, trees: 16 } });
    assert.deepEqual(early, [{ ...smaller, isEarly: true }]);
    assert.equal(whole.isEarly, undefined);
  });
});

describe('permutation importance without test rows', () => {
  it("is cross-validated for a tree, and twice each term's variance", async () => {
    const experiment = { target: 'y', testSize: 0, maxDepth: 'none' };
    const result = await ask(sums(3000), 'importance', { experiment });
    assert.equal(result.rows, 'crossValidated');
    const { a, b, noise } = means(result);
    // As shares of the sum's variance, 5/12.
    near(a, 8 / 5, 0.1);
    near(b, 2 / 5, 0.036);
    near(noise, 0, 0.005);
  });

  it('gives no credit for memorising noise, which impurity does', async () => {
    const random = randomStream(5);
    const rows = Array.from({ length: 600 }, () => [random(), +(random() > 0.5), random() > 0.5 ? 'p' : 'q']);
    const text = toCsv(['many', 'two', 'y'], rows);
    const experiment = { target: 'y', testSize: 0, maxDepth: 'none' };
    near(means(await ask(text, 'importance', { experiment })).many, 0, 0.06);
    assert.ok(means(await ask(text, 'importance', { experiment, method: 'impurity' })).many > 0.8);
  });
});

describe('the top columns', () => {
  /** The training rows follow a and b; the test rows, which are the more, follow whatever `tested` makes of them. */
  function marked(tested) {
    const random = randomStream(7);
    const rows = Array.from({ length: 600 }, (_, row) => {
      const cells = Array.from({ length: 6 }, random);
      return row < 200 ? [...cells, 'train', 2 * cells[0] + cells[1]] : [...cells, 'test', tested(cells)];
    });
    return toCsv([...'abcdef', 'part', 'y'], rows);
  }

  for (const settings of [{}, { model: 'forest', trees: 30 }, { model: 'forest', trees: 5, bootstrap: false }]) {
    it(`do not depend on the test rows, with ${JSON.stringify(settings)}`, async () => {
      const experiment = { target: 'y', splitBy: 'marker', splitColumn: 'part', ...settings };
      const alike = await ask(
        marked(([a, b]) => 2 * a + b),
        'columnRanking',
        { experiment },
      );
      assert.deepEqual(alike.slice(0, 2), ['a', 'b']);
      assert.deepEqual(
        await ask(
          marked((cells) => 50 * cells[5] - 9 * cells[0]),
          'columnRanking',
          { experiment },
        ),
        alike,
      );
    });
  }

  it('are judged on other groups where rows come in groups', async () => {
    const random = randomStream(2);
    const groups = Array.from({ length: 60 }, () => ({ tag: random(), level: 3 * random() }));
    const rows = groups.flatMap(({ tag, level }, group) =>
      Array.from({ length: 15 }, random).map((x) => [`g${group}`, tag, x, level + 2 * x]),
    );
    const text = toCsv(['group', 'tag', 'x', 'y'], rows);
    const experiment = { target: 'y', features: ['tag', 'x'] };
    assert.deepEqual(await ask(text, 'columnRanking', { experiment }), ['tag', 'x']);
    const grouped = { ...experiment, splitBy: 'group', splitColumn: 'group' };
    assert.deepEqual(await ask(text, 'columnRanking', { experiment: grouped }), ['x', 'tag']);
  });

  it('retrain even where settings named or counted the other columns', async () => {
    const edits = [{ path: '', column: 'noise', threshold: 0.5 }, { path: 'L' }];
    for (const named of [{ include: ['noise'] }, { features: ['a', 'b', 'noise'] }]) {
      const before = experimentSchema.parse({ target: 'y', maxFeatures: 3, edits, ...named });
      const experiment = { ...before, ...keepColumnsPatch(before, ['a', 'b', 'noise'], ['b', 'a']) };
      assert.deepEqual(experiment.edits, []);
      assert.deepEqual((await ask(sums(80), 'train', { experiment })).features, ['a', 'b']);
    }
  });
});
