import assert from 'node:assert/strict';
import fc from 'fast-check';
import { foldPositions, foldsFor } from '../../../src/core/prepare/split/folds';
import { openSession, textSource } from '../../support/session';
import { coin, featuresOf, generate, noise, problemOf } from './problems';

/** The table rows on the two sides of the hold-out, and then of each fold. */
function sides(problem, seed = 0) {
  const folds = foldsFor({ folds: 4, stratify: true, seed }, problem);
  const rowsAt = (positions) => [...positions].map((position) => problem.train.rows[position]);
  const ofFolds = Array.from({ length: folds.count }, (_, fold) =>
    Object.values(foldPositions(folds, fold)).map(rowsAt),
  );
  return [[[...problem.train.rows], [...problem.test.rows]], ...ofFolds];
}

const keys = fc.array(fc.nat(25), { minLength: 60, maxLength: 150 }).filter((list) => new Set(list).size > 15);
const keyed = (list) => generate(list.length, { a: noise, k: (i) => list[i], y: coin });

describe('splits', () => {
  it('never puts a group on both sides, in the hold-out or a fold', () =>
    fc.assert(
      fc.asyncProperty(keys, fc.nat(), async (list, seed) => {
        const problem = await problemOf(keyed(list), { splitBy: 'group', splitColumn: 'k', seed, include: ['k'] });
        assert.deepEqual(featuresOf(problem), ['a']);
        const all = sides(problem, seed);
        for (const [kept, held] of all) {
          assert.ok(held.length > 0 && !held.some((row) => kept.some((other) => list[other] === list[row])));
        }
        assert.deepEqual(
          all
            .slice(1)
            .flatMap(([, held]) => held)
            .sort((a, b) => a - b),
          all[0][0],
        );
      }),
      { seed: 1, numRuns: 30 },
    ));

  it('keeps the shares of the classes where groups allow', async () => {
    const text = generate(400, { a: noise, k: (i) => i % 40, y: (i) => (i % 40 < 8 ? 'rare' : 'usual') });
    const { test } = await problemOf(text, { splitBy: 'group', splitColumn: 'k' });
    assert.deepEqual([test.y.length, test.y.filter((label) => label === 0).length], [100, 20]);
  });

  it('only ever learns from earlier times than it is scored on', () =>
    fc.assert(
      fc.asyncProperty(keys, async (list) => {
        const all = sides(await problemOf(keyed(list), { splitBy: 'time', splitColumn: 'k' }));
        assert.equal(all.length, 5);
        for (const [kept, held] of all.map((pair) => pair.map((rows) => rows.map((row) => list[row])))) {
          assert.ok(kept.length > 0 && held.length > 0 && Math.max(...kept) < Math.min(...held));
        }
      }),
      { seed: 2, numRuns: 30 },
    ));

  it('cross-validates by time through a job', async () => {
    const text = generate(100, { a: noise, k: (i) => 2100 - i, y: coin });
    const experiment = { target: 'y', splitBy: 'time', splitColumn: 'k', folds: 4 };
    assert.deepEqual([...(await problemOf(text, experiment)).test.rows], [...Array(25).keys()]);
    assert.deepEqual((await openSession(textSource(text)).job('sweep', { experiment })).folds, { done: 4, total: 4 });
  });

  it('reads the usual marks, and asks about others', async () => {
    const marked = (name, test, train, testValue) =>
      problemOf(generate(40, { a: noise, [name]: (i) => (i < 3 ? test : train), y: coin }), {
        splitBy: 'marker',
        splitColumn: name,
        testValue,
      });
    for (const marks of [
      ['k', 'Test', 'train'],
      ['k', 1, 0],
      ['k', 'yes', ''],
      ['is_train', 'FALSE', 'TRUE'],
      ['k', 'B', 'A', 'b'],
    ]) {
      assert.deepEqual([...(await marked(...marks)).test.rows], [0, 1, 2]);
    }
    await assert.rejects(marked('k', 'B', 'A'), /set --test-value to "A" or "B"/);
    await assert.rejects(marked('k', 'B', 'A', 'C'), /No row has "C"/);
  });

  it('lets marked test rows decide nothing', async () => {
    const honest = { n: (i) => i, same: () => 1, copy: (_, { y }) => `${y}s`, word: (i) => (i % 4 ? 'p' : 'q') };
    const wild = { n: noise, same: noise, copy: coin, word: (i) => `word ${i}` };
    const decisions = async (ofTest, y) => {
      const columns = Object.keys(honest).map((name) => [
        name,
        (i, ...rest) => (i < 60 ? honest : ofTest)[name](i, ...rest),
      ]);
      const text = generate(400, {
        k: (i) => +(i >= 60),
        a: noise,
        y: (i, ...rest) => (i < 60 ? coin(i, ...rest) : y),
        ...Object.fromEntries(columns),
      });
      const problem = await problemOf(text, { splitBy: 'marker', splitColumn: 'k' });
      return [featuresOf(problem), problem.leftOut, problem.target];
    };
    const expected = await decisions(honest, 'cat');
    assert.deepEqual(expected[0], ['a', 'word']);
    assert.deepEqual(await decisions(wild, 'dog'), expected);
  });

  it('refuses a split that cannot be made', async () => {
    const text = generate(40, { a: noise, k: () => 'one', y: coin });
    await assert.rejects(problemOf(text, { splitBy: 'group' }), /needs a column/);
    await assert.rejects(problemOf(text, { splitBy: 'random', splitColumn: 'k' }), /set --split-by/);
    await assert.rejects(problemOf(text, { splitBy: 'group', splitColumn: 'k' }), /only one value/);
    await assert.rejects(problemOf(text, { splitBy: 'time', splitColumn: 'k' }), /needs dates or numbers/);
  });
});
