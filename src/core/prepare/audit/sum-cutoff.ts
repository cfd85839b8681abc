import { firstPositions, positionsWhere, valuesAt } from '../../table/cells';
import type { OrderedColumn } from '../../table/table';
import type { Sample } from '../problem';
import { spread } from './spread';
import { centred, forwardRegression, inReadingOrder, sumAt, type Term } from './sum-of-columns';

/** Nearly every sum fails on a few rows. */
const SCREENED_ROWS = 48;
const MOST_SCREEN_ERRORS = 2;
const PROBED_ROWS = 256;
const MOST_CANDIDATES = 24;
const MOST_CLASSES = 10;
/** Honest measurements come near a cut-off too, so only an occasional mistake is allowed for. */
const MOST_ERROR_RATE = 0.005;
const MOST_CLASS_LOSS = 0.05;
/** A sum must tell this many bits more about the classes than it took to pick its terms. */
const SPARE_BITS = 20;

/** Rows in order of class, so that each class is one stretch of them. */
interface Classed {
  rows: Uint32Array;
  /** Where each class starts, and where the last one ends. */
  starts: number[];
}

function classed({ rows, y }: Sample, positions: Uint32Array, classCount: number): Classed {
  const ofClass = Array.from({ length: classCount }, (): number[] => []);
  for (let i = 0; i < positions.length; i++) ofClass[y[positions[i]]].push(rows[positions[i]]);
  const starts = [0];
  for (const { length } of ofClass) if (length > 0) starts.push(starts[starts.length - 1] + length);
  return { rows: Uint32Array.from(ofClass.flat()), starts };
}

const sizesOf = ({ starts }: Classed): number[] => starts.slice(1).map((end, label) => end - starts[label]);

/** Columns whose sum falls into one band for each class, as a questionnaire's items do, or null. */
export function findSumCutoff(train: Sample, classCount: number): Term[] | null {
  const numbers = train.columns.filter((column): column is OrderedColumn => column.type === 'number');
  if (numbers.length < 2 || classCount > MOST_CLASSES) return null;
  const rowCount = train.rows.length;
  const [screen, probe] = [SCREENED_ROWS, PROBED_ROWS].map((size) =>
    classed(train, spread(rowCount, size), classCount),
  );
  const sums = likeliestTerms(numbers, probe).flatMap((steps) =>
    steps.slice(1).map((_, last) => steps.slice(0, last + 2)),
  );
  for (const terms of sums.sort((a, b) => a.length - b.length)) {
    if (bandErrors(terms, screen) > MOST_SCREEN_ERRORS) continue;
    if (bandErrors(terms, probe) > 4 * MOST_ERROR_RATE * probe.rows.length) continue;
    const all = classed(train, firstPositions(rowCount), classCount);
    const [largest, ...rarer] = sizesOf(all).sort((a, b) => b - a);
    const bits = rarer.reduce((sum, size) => sum + size * Math.log2(rowCount / size), 0);
    if (bits < terms.length * Math.log2(2 * numbers.length) + SPARE_BITS) return null;
    if (bandErrors(terms, all) > Math.min(MOST_ERROR_RATE * rowCount, MOST_CLASS_LOSS * (rowCount - largest))) continue;
    const side = Math.sign(terms.reduce((sum, { sign }) => sum + sign, 0)) || terms[0].sign;
    return inReadingOrder(terms.map(({ column, sign }) => ({ column, sign: side * sign })));
  }
  return null;
}

/** The share of a column's variance that lies between the classes. Leaves each class's z-score in `means`. */
function classMeans(values: ArrayLike<number>, { rows, starts }: Classed, means: Float64Array): number {
  const origin = values[rows[0]] || 0;
  let total = 0;
  let squares = 0;
  for (let label = 0; label < means.length; label++) {
    let sum = 0;
    for (let i = starts[label], end = starts[label + 1]; i < end; i++) {
      const value = (values[rows[i]] || 0) - origin;
      sum += value;
      squares += value * value;
    }
    means[label] = sum / (starts[label + 1] - starts[label]);
    total += sum;
  }
  const mean = total / rows.length;
  const deviation = Math.sqrt(squares / rows.length - mean * mean);
  let between = 0;
  for (let label = 0; label < means.length; label++) {
    means[label] = (means[label] - mean) / deviation || 0;
    between += (starts[label + 1] - starts[label]) * means[label] ** 2;
  }
  return between / rows.length;
}

/**
 * The columns that best place the classes along one line, ranked twice: by what each adds to those before it, and by
 * what each tells alone, since items that agree with one another add too little to stand out from chance.
 */
function likeliestTerms(numbers: OrderedColumn[], probe: Classed): Term[][] {
  const sizes = sizesOf(probe);
  const means = new Float64Array(sizes.length);
  const shares = Float64Array.from(numbers, ({ values }) => classMeans(values, probe, means));
  const least = shares.slice().sort().at(-MOST_CANDIDATES) ?? 0;
  const candidates = [...positionsWhere(shares.length, (index) => shares[index] >= least)]
    .sort((a, b) => shares[b] - shares[a])
    .slice(0, MOST_CANDIDATES)
    .map((index) => numbers[index]);
  // The order of the classes is unknown, but every term of a sum rises or falls along it.
  const places = new Float64Array(sizes.length);
  const alone = candidates.map((column) => {
    classMeans(column.values, probe, means);
    const side = Math.sign(sizes.reduce((sum, size, label) => sum + size * means[label] * places[label], 0)) || 1;
    means.forEach((mean, label) => (places[label] += side * mean));
    return { column, sign: side };
  });
  const target = new Float64Array(probe.rows.length);
  places.forEach((place, label) => target.fill(place, probe.starts[label]));
  const vectors = candidates.map(({ values }) => centred(valuesAt(values, probe.rows)));
  const together = forwardRegression(vectors, centred(target)).map(({ index, weight }) => ({
    column: candidates[index],
    sign: weight < 0 ? -1 : 1,
  }));
  return [together, alone.slice(0, together.length)];
}

/** The fewest rows that any cut-offs on the sum get wrong, with the classes in the order of their middle sums. */
function bandErrors(terms: Term[], { rows, starts }: Classed): number {
  const sums = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) sums[i] = sumAt(terms, rows[i]);
  const middle = (band: Float64Array) => band[band.length >> 1];
  const bands = starts
    .slice(1)
    .map((end, label) => sums.slice(starts[label], end).sort())
    .sort((a, b) => middle(a) - middle(b));
  sums.sort();
  // Going up through the sums: how many of each band are passed, and the most rows right with no later band in use.
  const passed = new Uint32Array(bands.length);
  const right = new Uint32Array(bands.length);
  for (let i = 0; i < sums.length; i++) {
    for (let band = 0; band < bands.length; band++) {
      for (; passed[band] < bands[band].length && bands[band][passed[band]] === sums[i]; passed[band]++) right[band]++;
      if (band > 0 && right[band] < right[band - 1]) right[band] = right[band - 1];
    }
  }
  return sums.length - right[bands.length - 1];
}
