import assert from 'node:assert/strict';
import fc from 'fast-check';
import { openSession, textSource, toCsv } from '../../support/session';

const noisy = (count) =>
  Array.from({ length: count }, (_, row) => [
    (row * 37) % 101,
    (row * 11) % 13,
    ((row * 37) % 101) + ((row * 29) % 41) > 70 ? 'b' : 'a',
  ]);
const open = (text) => openSession(textSource(text));
const everything = { kind: 'node', tree: 0, path: '' };

describe('rows linked to lines', () => {
  it('cover exactly their records, whatever lies between them', async () => {
    const record = fc.record({ breaks: fc.nat(2), blanks: fc.nat(2), isDropped: fc.boolean() });
    const files = fc.tuple(fc.array(record, { minLength: 4, maxLength: 8 }), fc.constantFrom('\n', '\r\n'));
    const check = async ([odd, end]) => {
      const lines = ['A title', 'x,note,y'];
      const records = [];
      const plain = { breaks: 0, blanks: 0, isDropped: false };
      for (const [row, { breaks, blanks, isDropped }] of [...Array(20).fill(plain), ...odd].entries()) {
        const line = lines.length + 1;
        lines.push(...`${(row * 7) % 11},"n${'\n'.repeat(breaks)}",${isDropped ? '' : 'ab'[row % 2]}`.split('\n'));
        records.push({ row, line, lastLine: lines.length, isDropped });
        lines.push(...Array(blanks).fill(''));
      }
      const session = open(lines.join(end) + end);
      const experiment = { target: 'y', features: ['x'], maxDepth: 2 };
      const { marks } = await session.job('rowMarks', { experiment, selection: everything });
      const extents = (places) => places.map(({ line, lastLine }) => [line, lastLine]).sort(([a], [b]) => a - b);
      assert.deepEqual(extents(marks), extents(records.filter(({ isDropped }) => !isDropped)));
      for (let line = 1; line <= lines.length + 1; line++) {
        const facts = await session.job('rowFacts', { experiment, at: { line, inTestFile: false } });
        const expected = records.find((place) => place.line <= line && line <= place.lastLine);
        assert.equal(facts?.row, expected?.row);
        if (facts) assert.equal(facts.role === 'leftOut', expected.isDropped);
      }
    };
    await fc.assert(fc.asyncProperty(files, check), { seed: 1, numRuns: 15 });
  });

  it('are as many as the confusion matrix counts, at any threshold and on any rows', async () => {
    const session = open(toCsv(['x', 'z', 'y'], noisy(200)));
    for (const threshold of [undefined, 0.2, 0.85]) {
      const experiment = { target: 'y', model: 'forest', trees: 10, threshold };
      for (const rowSet of ['test', 'outOfBag', 'train']) {
        const { confusion } = await session.job('evaluate', { experiment, rowSet });
        for (const [actual, predicted] of [
          [0, 0],
          [0, 1],
          [1, 0],
          [1, 1],
        ]) {
          const selection = { kind: 'cell', rowSet, actual, predicted };
          const { total, wrong } = await session.job('rowMarks', { experiment, selection });
          assert.deepEqual([total, wrong], [confusion[actual][predicted], actual === predicted ? 0 : total]);
        }
      }
    }
  });

  it('come most confidently wrong first, then least confidently right', async () => {
    const input = { experiment: { target: 'y', maxDepth: 3 }, selection: everything, from: 0, count: 200 };
    const { rows } = await open(toCsv(['x', 'z', 'y'], noisy(200))).job('rowPage', input);
    const outcomes = rows.map(({ outcome }) => outcome);
    const wrong = outcomes.filter(({ actual, predicted }) => actual !== predicted);
    const right = outcomes.filter(({ actual, predicted }) => actual === predicted);
    assert.ok(new Set(wrong.map(({ probability }) => probability)).size > 1);
    wrong.sort((a, b) => b.probability - a.probability);
    right.sort((a, b) => a.probability - b.probability);
    assert.deepEqual(outcomes, [...wrong, ...right]);
  });

  it('come largest error first in a regression, with a bounded number lit', async () => {
    const session = open(toCsv(['x', 'z', 'y'], noisy(6000)));
    const input = { experiment: { target: 'x', maxDepth: 2 }, selection: everything };
    const { total, marks } = await session.job('rowMarks', input);
    assert.deepEqual([total, marks.length], [6000, 5000]);
    const { rows } = await session.job('rowPage', { ...input, from: 5900, count: 200 });
    const errors = rows.map(({ outcome }) => Math.abs(outcome.actual - outcome.predicted));
    assert.equal(errors.length, 100);
    assert.deepEqual(
      errors,
      errors.toSorted((a, b) => b - a),
    );
  });

  it('predict a left-out row as they do its twin', async () => {
    const rows = noisy(100);
    const session = open(toCsv(['x', 'z', 'y'], [[rows[50][0], rows[50][1], ''], ...rows]));
    const experiment = { target: 'y', model: 'forest', trees: 7, maxDepth: 2 };
    const on = async (line) => (await session.job('rowFacts', { experiment, at: { line, inTestFile: false } })).outcome;
    assert.deepEqual(await on(2), { ...(await on(53)), actual: null });
  });
});
