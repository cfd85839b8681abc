import assert from 'node:assert/strict';
import {
  formatDecimal,
  formatDecisionThreshold,
  formatExact,
  formatFigure,
  formatNumber,
} from '../../src/core/numbers';
import { notationOf } from '../../src/core/table/notation';

describe('numbers for people', () => {
  it('groups estimates and exact values alike from 1,000, and never the decimals', () => {
    assert.deepEqual(
      [999.4, 8516.2, -18815.3].map((value) => formatNumber(value)),
      ['999.4', '8,516', '-18,815'],
    );
    assert.deepEqual(
      [140000, 1234.56789, 1.2345e-7].map((value) => formatExact({}, value)),
      ['140,000', '1,234.56789', '1.2345e-7'],
    );
    assert.deepEqual(
      [-0.0001, -1234.5].map((value) => formatDecimal(value)),
      ['0.000', '-1,234.500'],
    );
  });

  it('leaves years and codes ungrouped, but not amounts of their size', () => {
    const shown = (name, ...values) => formatFigure(notationOf({ name, values }), values[0]);
    assert.equal(shown('made', 1900, NaN, 2015), '1900');
    assert.equal(shown('ChurchYrBlt', 1350, 0, 2207), '1350');
    assert.equal(shown('zip_code', 90210, 2134), '90210');
    assert.equal(shown('area', 1900, 640), '1,900');
    assert.equal(shown('mass', 1900, 1950.5), '1,900');
    assert.equal(shown('cost per year', 1200, 2500), '1,200');
  });

  it('keeps the digits of a typed decision threshold, and rounds a computed one', () => {
    assert.deepEqual([0.1672, 0.123456, 1 / 6].map(formatDecisionThreshold), ['0.1672', '0.123456', '0.1667']);
  });
});
