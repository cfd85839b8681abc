import { firstPositions, positionsWhere, valuesAt } from '../../table/cells';
import type { OrderedColumn } from '../../table/table';
import type { Sample } from '../problem';
import { spread } from './spread';
import { centred, forwardRegression, inReadingOrder, sumAt, type Term } from './sum-of-columns';

/** A first test on this few rows rules out nearly every sum. */
const SCREENED_ROWS = 48;
const MOST_SCREEN_ERRORS = 2;
const PROBED_ROWS = 256;
const MOST_CANDIDATES = 24;
const MOST_CLASSES = 10;
/** Legitimate features can come close to a cut-off rule too, so only an occasional error is allowed. */
const MOST_ERROR_RATE = 0.005;
const MOST_CLASS_LOSS = 0.05;
/** Against chance finds, a sum must explain this many more bits of the classes than it takes to choose its terms. */
const SPARE_BITS = 20;

/** Rows sorted by class, so that each class is one contiguous range. */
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

/** Finds columns whose sum gives the class by cut-offs, as a questionnaire's items do. Null if there are none. */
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

/** The share of a column's variance that lies between the classes. Writes each class's standardised mean to `means`. */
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
 * The columns that best order the classes along a line, ranked in two ways: by forward selection, and by each column
 * alone. The second is needed because correlated items add too little to each other to stand out from chance.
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

/** The fewest errors that any cut-offs on the sum can make, with the classes ordered by their median sums. */
function bandErrors(terms: Term[], { rows, starts }: Classed): number {
  const sums = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) sums[i] = sumAt(terms, rows[i]);
  const middle = (band: Float64Array) => band[band.length >> 1];
  const bands = starts
    .slice(1)
    .map((end, label) => sums.slice(starts[label], end).sort())
    .sort((a, b) => middle(a) - middle(b));
  sums.sort();
  // Dynamic programming over the ascending sums. For each band, `passed` counts its rows so far, and `right` is the
  // most rows that can be classified correctly without using a later band.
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
