import assert from 'node:assert/strict';
import fc from 'fast-check';
import { sortedOrder } from '../../src/core/sorted-order';

describe('sortedOrder', () => {
  const closeTogether = fc.integer({ min: 0, max: 999 }).map((step) => 1.7e12 + step);

  it('equals a stable comparison sort, with NaN last', () =>
    fc.assert(
      fc.property(
        fc.array(fc.oneof(fc.double(), closeTogether, fc.constantFrom(0, -0, NaN)), { maxLength: 400, size: 'max' }),
        (values) => {
          const compare = (a, b) => Number.isNaN(a) - Number.isNaN(b) || (a > b) - (a < b);
          assert.deepEqual(
            [...sortedOrder(values)],
            [...values.keys()].sort((a, b) => compare(values[a], values[b])),
          );
        },
      ),
      { seed: 1 },
    ));
});
