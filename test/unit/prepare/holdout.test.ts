import assert from 'node:assert/strict';
import fc from 'fast-check';
import { InputError } from '../../../src/core/errors';
import { holdOut } from '../../../src/core/prepare/split/holdout';
import recorded from '../../fixtures/holdout.json' with { type: 'json' };

function rowsOf(hexMask, count) {
  const bytes = Buffer.from(hexMask, 'hex');
  return Array.from({ length: count }, (_, row) => row).filter((row) => bytes[row >> 3] & (0x80 >> (row & 7)));
}

const labels = fc.array(fc.nat(6), { minLength: 10, maxLength: 120, size: 'max' });
const testSizes = fc.double({ min: 0.01, max: 0.9, noNaN: true });
const forAnySplit = (check) => fc.assert(fc.property(labels, testSizes, fc.nat(), check), { seed: 1, numRuns: 300 });

describe('holdOut', () => {
  for (const { strata: letters, splits } of recorded.cases) {
    const strata = [...letters].map((letter) => letter.charCodeAt(0) - 'a'.charCodeAt(0));
    it(`picks scikit-learn's rows from ${strata.length} rows of ${new Set(strata).size} classes`, () => {
      for (const { testSize, seed, stratify, test } of splits) {
        const split = holdOut(strata.length, stratify ? strata : null, testSize, seed);
        assert.deepEqual([...split.test], rowsOf(test, strata.length), JSON.stringify({ testSize, seed, stratify }));
      }
    });
  }

  it('puts every position on one side, in ascending order', () => {
    forAnySplit((strata, testSize, seed) => {
      for (const given of [strata, null]) {
        const { train, test } = holdOut(strata.length, given, testSize, seed);
        assert.deepEqual([...test], [...test.toSorted()]);
        assert.deepEqual(
          [...train],
          [...strata.keys()].filter((position) => !test.includes(position)),
        );
        assert.equal(train.length + test.length, strata.length);
      }
    });
  });

  it('holds out the share asked for, rounded up, as far as one training row a class allows', () => {
    forAnySplit((strata, testSize, seed) => {
      const most = strata.length - new Set(strata).size;
      const { test } = holdOut(strata.length, strata, testSize, seed);
      assert.equal(test.length, Math.min(Math.ceil(testSize * strata.length), most));
    });
  });

  it('keeps a class of one row in training, and still stratifies the rest', () => {
    const strata = [...Array(41).fill(0), 1, ...Array(21).fill(2)];
    for (let seed = 0; seed < 20; seed++) {
      const held = [...holdOut(strata.length, strata, 0.23, seed).test].map((position) => strata[position]);
      assert.deepEqual(held, [...Array(10).fill(0), ...Array(5).fill(2)]);
    }
  });

  it('trains on everything when every row is a class of its own', () => {
    assert.deepEqual([...holdOut(4, [0, 1, 2, 3], 0.5, 0).train], [0, 1, 2, 3]);
  });

  it('is not changed by classes without rows', () => {
    forAnySplit((strata, testSize, seed) => {
      const spread = Float64Array.from(strata, (stratum) => 3 * stratum + 1);
      assert.deepEqual(holdOut(strata.length, spread, testSize, seed), holdOut(strata.length, strata, testSize, seed));
    });
  });

  it('holds out nothing at test size 0', () => {
    assert.deepEqual(holdOut(3, [1, 0, 1], 0, 5), { train: Uint32Array.of(0, 1, 2), test: new Uint32Array() });
  });

  it('refuses a test size that leaves no training rows', () => {
    assert.throws(() => holdOut(5, null, 0.9, 0), { name: InputError.name, message: /0\.9 leaves none of the 5 rows/ });
  });
});
