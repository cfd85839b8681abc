import { valuesAt } from '../../table/cells';
import type { OrderedColumn } from '../../table/table';
import type { Sample } from '../problem';
import { spread } from './spread';

export interface Term {
  column: OrderedColumn;
  sign: number;
}

const PROBED_ROWS = 128;
const LEAST_ROWS = 20;
const MOST_TERMS = 12;
/** The error allowed for rounding, as a share of the target's standard deviation. */
const TOLERANCE = 0.02;
const MOST_EXCEPTIONS = 0.05;

/** Columns that add up to a numeric target, or null. */
export function findSum({ columns, rows, y }: Sample): Term[] | null {
  const numbers = columns.filter((column): column is OrderedColumn => column.type === 'number');
  if (rows.length < LEAST_ROWS || numbers.length < 2) return null;
  const positions = spread(rows.length, PROBED_ROWS);
  const probed = positions.map((position) => rows[position]);
  const target = centred(valuesAt(y, positions));
  const tolerance = TOLERANCE * Math.sqrt(dot(target, target) / target.length);
  const vectors = numbers.map(({ values }) => centred(valuesAt(values, probed)));
  const terms = forwardRegression(vectors, target)
    .map(({ index, weight }) => ({ column: numbers[index], sign: Math.round(weight) }))
    .filter(({ sign }) => sign !== 0);
  if (terms.length < 2 || terms.some(({ sign }) => Math.abs(sign) !== 1)) return null;

  let exceptions = 0;
  for (let i = 0; i < rows.length; i++) {
    const rest = y[i] - sumAt(terms, rows[i]);
    if (Math.abs(rest) > tolerance && ++exceptions > MOST_EXCEPTIONS * rows.length) return null;
  }
  return inReadingOrder(terms);
}

export const inReadingOrder = (terms: Term[]): Term[] =>
  terms.toSorted((a, b) => b.sign - a.sign || a.column.field - b.column.field);

/** A blank counts as 0, as in a spreadsheet's sum. */
export function sumAt(terms: Term[], row: number): number {
  let sum = 0;
  for (let term = 0; term < terms.length; term++) sum += terms[term].sign * (terms[term].column.values[row] || 0);
  return sum;
}

/** Least squares by forward selection, whose time is linear in the number of columns. It overwrites its arguments. */
export function forwardRegression(vectors: Float64Array[], target: Float64Array): { index: number; weight: number }[] {
  const left = vectors.map((vector) => dot(vector, vector));
  const negligible = left.map((squares) => 1e-10 * squares);
  const explained = 1e-12 * dot(target, target);
  const steps: { index: number; weight: number; shares: number[] }[] = [];
  while (steps.length < Math.min(MOST_TERMS, target.length / 3) && dot(target, target) > explained) {
    const gains = vectors.map((vector, i) => (left[i] > negligible[i] ? dot(vector, target) ** 2 / left[i] : 0));
    const index = gains.reduce((best, gain, i) => (gain > gains[best] ? i : best), 0);
    if (!(gains[index] > 0)) break;
    const axis = vectors[index].slice();
    const squares = dot(axis, axis);
    const shares = vectors.map((vector) => takeOut(vector, axis, squares));
    shares.forEach((share, i) => (left[i] -= share * share * squares));
    steps.push({ index, weight: takeOut(target, axis, squares), shares });
  }
  // Back-substitution turns the weights of the orthogonal axes into weights of the columns.
  for (let step = steps.length - 1; step >= 0; step--) {
    for (const later of steps.slice(step + 1)) steps[step].weight -= steps[step].shares[later.index] * later.weight;
  }
  return steps;
}

/** Subtracts a vector's projection on the axis, and returns its coefficient. `squares` is the axis's squared norm. */
function takeOut(vector: Float64Array, axis: Float64Array, squares: number): number {
  const share = dot(vector, axis) / squares;
  for (let i = 0; i < vector.length; i++) vector[i] -= share * axis[i];
  return share;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function centred(values: Float64Array): Float64Array {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] ||= 0;
  for (let i = 0; i < values.length; i++) values[i] -= sum / values.length;
  return values;
}
