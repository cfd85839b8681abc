import { countClasses } from '../count-classes';
import { cellsOf, positionsWhere } from '../../table/cells';
import { type Column, isOrdered } from '../../table/table';
import type { Sample } from '../problem';
import type { Target } from '../target/target';
import { LEAST_EVIDENCE, mostErrors } from './lone-predictor';

/** If zeros are rarer than this, knowing them says little about the target. */
const LEAST_ZERO_SHARE = 0.2;

/** The value of `y` that means "none", or NaN. A class named 0 qualifies only if most rows have it, as in a count. */
function zeroOf({ task, classes }: Target, y: Float64Array): number {
  if (task === 'regression') return 0;
  const zero = classes.indexOf('0');
  return zero >= 0 && countClasses(y, classes.length)[zero] > y.length / 2 ? zero : NaN;
}

/**
 * The columns that are zero, blank or one particular level just where the target is zero, as the cost of claims is with
 * their number. They leak whether anything happened, which is most of what there is to predict.
 */
export function sharingZeros({ columns, rows, y }: Sample, target: Target): Column[] {
  const zero = zeroOf(target, y);
  const zeros = positionsWhere(y.length, (i) => y[i] === zero);
  const fewer = Math.min(zeros.length, y.length - zeros.length);
  if (fewer < LEAST_EVIDENCE || zeros.length < LEAST_ZERO_SHARE * y.length) return [];
  const most = mostErrors(fewer, y.length);
  return columns.filter((column) => {
    const cells = cellsOf(column);
    // The median of a few zero rows finds the level that nearly all of them have, if there is one.
    const few = Float64Array.from(zeros.subarray(0, LEAST_EVIDENCE), (i) => cells[rows[i]]).sort();
    const none = isOrdered(column) ? 0 : few[few.length >> 1];
    let errors = 0;
    for (let i = 0; i < y.length && errors <= most; i++) {
      if (((cells[rows[i]] || 0) === none) !== (y[i] === zero)) errors++;
    }
    return errors <= most;
  });
}
