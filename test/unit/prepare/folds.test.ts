import assert from 'node:assert/strict';
import fc from 'fast-check';
import { assignFolds } from '../../../src/core/prepare/split/folds';

function assertEven(assigned, folds) {
  const sizes = Array.from({ length: folds }, (_, fold) => assigned.filter((other) => other === fold).length);
  assert.ok(Math.max(...assigned) < folds);
  assert.ok(Math.max(...sizes) - Math.min(...sizes) <= 1, `uneven folds: ${sizes}`);
}

describe('assignFolds', () => {
  it("evens out the folds' sizes and their counts of every class", () => {
    const labels = fc.array(fc.nat(8), { minLength: 12, maxLength: 200, size: 'max' });
    const property = fc.property(labels, fc.integer({ min: 2, max: 12 }), fc.nat(), (strata, folds, seed) => {
      assertEven(assignFolds(strata.length, null, folds, seed), folds);
      const assigned = assignFolds(strata.length, strata, folds, seed);
      assertEven(assigned, folds);
      for (const stratum of new Set(strata)) {
        const ofStratum = assigned.filter((_, position) => strata[position] === stratum);
        assertEven(ofStratum, folds);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('repeats for one seed and differs for another', () => {
    assert.deepEqual(assignFolds(100, null, 5, 1), assignFolds(100, null, 5, 1));
    assert.notDeepEqual(assignFolds(100, null, 5, 1), assignFolds(100, null, 5, 2));
  });

  it('leaves one row out when there are as many folds as rows', () => {
    assert.equal(new Set(assignFolds(300, null, 300, 0)).size, 300);
  });
});
