import assert from 'node:assert/strict';
import fc from 'fast-check';
import { binRows } from '../../../src/core/learn/boosted/bins';
import { HistogramFiller } from '../../../src/core/learn/boosted/packed-sums';
import { randomStream } from '../../support/random-table';

const ROWS = 200;
const column = fc.record({
  largest: fc.integer({ min: 1, max: 300 }),
  usualShare: fc.constantFrom(0, 0.88, 0.97, 1),
  isCategory: fc.boolean(),
});

describe("boosting's histogram", () => {
  it('holds the sum of the rows in each bin, for any mix of sparse and dense columns', () => {
    fc.assert(
      fc.property(fc.array(column, { minLength: 1, maxLength: 11 }), fc.nat(), (shapes, seed) => {
        const random = randomStream(seed);
        const coded = shapes.map(({ largest, usualShare, isCategory }) => {
          const draw = () => Math.floor(random() * (largest + 1));
          const usual = draw();
          const codes = new Uint16Array(ROWS).map(() => (random() < usualShare ? usual : draw()));
          return { codes, largest, isCategory };
        });
        const packed = new Float64Array(ROWS).map(() => Math.round(2000 * random()) - 1000);
        const rows = Int32Array.from(packed.keys()).filter(() => random() < 0.5);
        const binned = binRows(coded, 32);
        const histogram = new Float64Array(binned.histogramSize).fill(NaN);
        new HistogramFiller(binned).fill(histogram, packed, rows);

        binned.columns.forEach(({ offset, bins, binOfCode, word, shift }, feature) => {
          const expected = new Float64Array(bins + 1);
          for (const row of rows) {
            const bin = binOfCode[coded[feature].codes[row]];
            expected[bin] += packed[row];
            assert.equal((binned.words[word][row] >> shift) & 255, bin);
          }
          assert.deepEqual(histogram.slice(offset, offset + bins + 1), expected);
        });
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
