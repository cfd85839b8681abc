import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readNumber } from '../../../src/core/cells/number-shapes';
import { parseNumber } from '../../../src/core/cells/numbers';

describe('numbers that are read by their shape', () => {
  it('are exactly those that a full parse gives', () => {
    const shape = fc
      .tuple(
        fc.constantFrom('', '', '-', '−', '(', '$', 'R$ ', 'V'),
        fc.constantFrom(
          '#',
          '###',
          '#,###',
          '##.###',
          '# ###',
          '#.###.###',
          '##,##,###',
          '##/##',
          '###########',
          '１#',
        ),
        fc.constantFrom('', '', '.#', ',##', '.###', ',######', '.#e#', 'E-##'),
        fc.constantFrom('', '', ')', '-', '%', ' €', ' m²', ' kg', 'x'),
      )
      .map((parts) => parts.join(''));
    const digits = fc.array(fc.constantFrom(0, 0, 1, 3, 7, 9), { minLength: 120, maxLength: 120 });
    const agree = (text, pool) => {
      for (let [cell, next] = [0, 0]; cell < 6; cell++) {
        const written = text.replaceAll('#', () => pool[next++]);
        assert.deepEqual(readNumber(written), parseNumber(written), written);
      }
    };
    fc.assert(fc.property(shape, digits, agree), { seed: 3, numRuns: 3000 });
  });
});
