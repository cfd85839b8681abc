import { sortedOrder } from '../../sorted-order';
import type { OrderedColumn } from '../../table/table';
import { valuesAt } from '../cells';
import type { Sample } from '../problem';
import { spread } from './spread';
import { centred, dot, forwardRegression, inReadingOrder, sumAt, type Term } from './sum-of-columns';

const PROBED_ROWS = 256;
const MOST_CANDIDATES = 24;
/** Honest measurements come near a cut-off too, so only a slip now and then is allowed for. */
const MOST_ERROR_RATE = 0.005;
const MOST_CLASS_LOSS = 0.05;
/** A sum must tell this many bits more about the classes than it took to pick its terms. */
const SPARE_BITS = 20;

/** Columns whose sum decides between two classes by a cut-off, as a questionnaire's items do, or null. */
export function findSumCutoff({ columns, rows, y }: Sample): Term[] | null {
  const numbers = columns.filter((column): column is OrderedColumn => column.type === 'number');
  if (numbers.length < 2) return null;
  const positions = spread(rows.length, PROBED_ROWS);
  const probed = positions.map((position) => rows[position]);
  const classes = valuesAt(y, positions);
  const target = centred(classes.slice());
  const vectorOf = ({ values }: OrderedColumn) => centred(valuesAt(values, probed));
  const candidates = numbers
    .map((column) => {
      const vector = vectorOf(column);
      return { column, gain: dot(vector, target) ** 2 / dot(vector, vector) || 0 };
    })
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MOST_CANDIDATES)
    .map(({ column }) => column);
  const steps = forwardRegression(candidates.map(vectorOf), target).map(({ index, weight }) => ({
    column: candidates[index],
    sign: weight < 0 ? -1 : 1,
  }));
  for (let count = 2; count <= steps.length; count++) {
    const terms = steps.slice(0, count);
    if (cutoffErrors(terms, probed, classes) > 4 * MOST_ERROR_RATE * probed.length) continue;
    const ones = dot(y, y);
    const rarer = Math.min(ones, rows.length - ones);
    const bits = rarer * Math.log2(rows.length / rarer);
    if (!(bits >= count * Math.log2(2 * numbers.length) + SPARE_BITS)) return null;
    if (cutoffErrors(terms, rows, y) > Math.min(MOST_ERROR_RATE * rows.length, MOST_CLASS_LOSS * rarer)) continue;
    const side = Math.sign(terms.reduce((sum, { sign }) => sum + sign, 0)) || 1;
    return inReadingOrder(terms.map(({ column, sign }) => ({ column, sign: side * sign })));
  }
  return null;
}

/** The fewest rows that any cut-off gets wrong, with class 1 above it. */
function cutoffErrors(terms: Term[], rows: Uint32Array, y: Float64Array): number {
  const sums = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) sums[i] = sumAt(terms, rows[i]);
  const order = sortedOrder(sums);
  let errors = rows.length - dot(y, y);
  let fewest = errors;
  for (let i = 0; i < order.length; i++) {
    errors += 2 * y[order[i]] - 1;
    if (i + 1 === order.length || sums[order[i + 1]] > sums[order[i]]) fewest = Math.min(fewest, errors);
  }
  return fewest;
}
