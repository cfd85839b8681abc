import assert from 'node:assert/strict';
import { evaluateClasses } from '../../../src/core/evaluate/evaluation';
import { sampleResiduals } from '../../../src/core/evaluate/residuals';
import { scoredOf } from '../../support/scored';

const certain = (classes, y) => y.map((actual) => Array.from({ length: classes }, (_, index) => +(index === actual)));
const evaluated = (classes, y, positive) =>
  evaluateClasses(scoredOf({ classes, y, positive, predictions: certain(classes, y) }));
const drawn = ({ curves }) => curves.map(({ classIndex }) => classIndex);

describe('an evaluation of classes', () => {
  it('has the curve of the positive class, or one for each class that occurs', () => {
    assert.deepEqual(drawn(evaluated(2, [0, 1], 0)), [0]);
    assert.deepEqual(drawn(evaluated(4, [0, 1, 3])), [0, 1, 3]);
    assert.deepEqual(drawn(evaluated(2, [1, 1])), []);
  });

  it('stays a summary with hundreds of classes, keeping the largest', () => {
    const evaluation = evaluated(300, [...Array(300).keys(), 299]);
    assert.equal(evaluation.confusion, null);
    assert.deepEqual(drawn(evaluation), [...Array(49).keys(), 299]);
    assert.deepEqual(JSON.parse(JSON.stringify(evaluation)), evaluation);
  });
});

describe('residuals', () => {
  it("are actual minus predicted, at the table's rows, for the rows that were predicted", () => {
    const scored = scoredOf({ y: [5, 6, 7], predictions: [3, NaN, 8] });
    assert.deepEqual(sampleResiduals(scored, Uint32Array.of(2, 4, 9), 10, 0), [
      { row: 2, actual: 5, predicted: 3, residual: 2 },
      { row: 9, actual: 7, predicted: 8, residual: -1 },
    ]);
  });

  it('are sampled by the seed from the whole of a long table', () => {
    const y = [...Array(10_000).keys()];
    const sample = (seed) => sampleResiduals(scoredOf({ y, predictions: y }), Uint32Array.from(y), 400, seed);
    const rows = sample(1).map(({ row }) => row);
    assert.equal(new Set(rows).size, 400);
    assert.ok(Math.abs(rows.filter((row) => row < 5000).length - 200) < 40);
    assert.deepEqual(sample(1), sample(1));
    assert.notDeepEqual(sample(2), sample(1));
  });
});
