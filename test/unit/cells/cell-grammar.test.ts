import assert from 'node:assert/strict';
import { readDate } from '../../../src/core/cells/dates';
import { isMissingLevel, isPlaceholder } from '../../../src/core/cells/missing';
import { readNumber } from '../../../src/core/cells/number-shapes';

describe('the grammar of cells', () => {
  it('reads one instant from every way of writing its zone', () => {
    for (const cell of [
      '2021/07/09 6:40:05 PM GMT+2',
      '2021/07/09 10:10:05 PM GMT+5:30',
      '2021-07-09 11:40:05 UTC-05:00',
      '2021-07-09 13:40:05 UTC −3',
      '2021-07-09 11:40:05 EST',
      '7/9/2021 9:40:05 am PDT',
      '2021-07-10 02:10:05 ACST',
      '2021-07-09 18:40:05 +0200 CEST',
      'Fri Jul 09 2021 19:40:05 GMT+0300 (Eastern European Summer Time)',
      'Fri Jul 09 2021 19:40:05 GMT+0300 (Москва, стандартное время)',
      'Fri, 9 Jul 2021 12:40:05 -0400 (EDT)',
      'Fri, 09 Jul 2021 16:40:05 GMT',
      'Fri Jul  9 18:40:05 CEST 2021',
      'Fri Jul 09 16:40:05 +0000 2021',
    ]) {
      assert.equal(readDate(cell)?.mdy, Date.UTC(2021, 6, 9, 16, 40, 5), cell);
    }
  });

  it('does not guess at a zone', () => {
    for (const end of [' IST', ' XYZ', '-5', ' (late)']) assert.equal(readDate(`2021-07-09 11:40${end}`), null, end);
  });

  it('takes the missing values of Stata and SAS as placeholders, but keeps them as labels', () => {
    assert.deepEqual(['.a', '.z', '.R', '._', '.ab', '.5'].map(isPlaceholder), [true, true, true, true, false, false]);
    assert.equal(isMissingLevel('.c'), false);
  });

  it('reads debits as negative and credits as positive', () => {
    const cells = ['31.50 DR', '42.75 DR', '31.50 CR', '1,204.10Dr', '$8 Cr.', '12CR', '-3 DR', 'Elm Dr'];
    assert.deepEqual(
      cells.map((cell) => readNumber(cell)?.point),
      [-31.5, -42.75, 31.5, -1204.1, 8, undefined, undefined, undefined],
    );
    assert.equal(readNumber('1.204,10 € DR')?.comma, -1204.1);
  });
});
