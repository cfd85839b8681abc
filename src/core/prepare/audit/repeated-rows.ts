import type { Notice } from '../../notice';
import { formatCount, formatPercent } from '../../numbers';
import { cellsOf, positionsWhere } from '../../table/cells';
import { linesOf } from '../../table/lines';
import type { Column } from '../../table/table';
import { plural } from '../../words';
import type { Problem } from '../problem';
import { spread } from './spread';

const PROBED_ROWS = 1000;
const LEAST_SHARE = 0.01;

/** Rows with equal features by coincidence are assumed to differ in target at least this often, relative to any two. */
const COINCIDENTAL_DISAGREEMENT = 1 / 4;

/**
 * Warns if test rows are copies of training rows. Rows can also be equal by coincidence, like passengers of one class
 * and sex. That does not inflate the scores, since new rows will coincide too. Equal rows (twins) with different
 * targets show how common such coincidences are.
 */
export function auditRepeats(problem: Problem): Notice[] {
  const { train, test } = problem;
  if (test.rows.length === 0) return [];
  const { columns } = train;
  const positions = spread(test.rows.length, PROBED_ROWS);
  const probed = positions.map((position) => test.rows[position]);
  const twins = twinsOf(columns, train.rows, probed);
  const found = twins.filter((twin) => twin >= 0).length;
  if (found < LEAST_SHARE * probed.length) return [];
  const differing = twins.filter((twin, i) => twin >= 0 && train.y[twin] !== test.y[positions[i]]).length;
  const equalTargets = chanceOfEqual(train.y, spread(train.y.length, PROBED_ROWS));
  // The count is raised by two standard errors, since twins may also share a target by luck.
  const coincidences = (differing + 2 * Math.sqrt(differing)) / (COINCIDENTAL_DISAGREEMENT * (1 - equalTargets));
  if (!(found - coincidences >= LEAST_SHARE * probed.length)) return [];
  if (found / probed.length < 20 * train.rows.length * equalTargets * chanceOfEqualRows(columns, train.rows)) return [];
  const all = probed.length === test.rows.length ? twins : twinsOf(columns, train.rows, test.rows);
  const repeated = positionsWhere(all.length, (position) => all[position] >= 0);
  const count = `${formatCount(repeated.length)} of the ${plural(test.rows.length, 'test row')}`;
  return [
    {
      code: 'repeated-rows',
      severity: 'warning',
      column: null,
      message:
        `${count} (${formatPercent(repeated.length / test.rows.length)}) ` +
        `${repeated.length === 1 ? 'equals' : 'equal'} a training row in every column used; ` +
        'they look like copies, which make the scores too good.',
      ...testLines(problem, repeated),
      fixes: [{ label: 'Do not test on them', patch: { dropRepeats: true } }],
    },
  ];
}

/** A notice's lines are the data file's, so rows of a test file have none. */
export function testLines({ table, test, testFile }: Problem, positions: Uint32Array): Pick<Notice, 'lines'> {
  if (testFile) return {};
  const rows = positions.map((position) => test.rows[position]);
  return { lines: linesOf(table, rows) };
}

/** For each of `rows`, the position in `known` of a row that is equal in all columns, or -1. `known` must ascend. */
export function twinsOf(columns: Column[], known: Uint32Array, rows: Uint32Array): Int32Array {
  const cells = columns.map(cellsOf);
  const hashes = new Int32Array(rows.length);
  const bits = Math.min(28, 37 - Math.clz32(rows.length));
  let candidates = known.slice();
  let knownHashes = new Int32Array(known.length);
  for (const [index, values] of cells.entries()) {
    mixIn(hashes, values, rows);
    mixIn(knownHashes, values, candidates);
    // After 2, 4, 8, ... columns, drop the known rows that match no hash, so their other columns are never read.
    if (index === 0 || (index & (index + 1)) !== 0) continue;
    const count = keepMatches(candidates, knownHashes, hashes, bits);
    if (count === 0) return new Int32Array(rows.length).fill(-1);
    candidates = candidates.subarray(0, count);
    knownHashes = knownHashes.subarray(0, count);
  }

  const shift = Math.clz32(candidates.length) - 1;
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  const equal = (a: number, b: number) => cells.every((values) => Object.is(values[a] + 0, values[b] + 0));
  const slotOf = (hash: number, row: number) => {
    let slot = hash >>> shift;
    while (slots[slot] >= 0 && !(knownHashes[slots[slot]] === hash && equal(candidates[slots[slot]], row))) {
      slot = (slot + 1) % slots.length;
    }
    return slot;
  };
  for (let i = 0; i < candidates.length; i++) slots[slotOf(knownHashes[i], candidates[i])] = i;
  const positionOf = new Int32Array((known.at(-1) ?? 0) + 1);
  known.forEach((row, position) => (positionOf[row] = position));
  return hashes.map((hash, i) => {
    const candidate = slots[slotOf(hash, rows[i])];
    return candidate < 0 ? -1 : positionOf[candidates[candidate]];
  });
}

/** Moves the rows whose hash may be a wanted one to the front, and counts them. */
function keepMatches(rows: Uint32Array, hashes: Int32Array, wanted: Int32Array, bits: number): number {
  const isWanted = new Uint8Array(2 ** bits);
  for (let i = 0; i < wanted.length; i++) isWanted[wanted[i] >>> (32 - bits)] = 1;
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    rows[count] = rows[i];
    hashes[count] = hashes[i];
    count += isWanted[hashes[i] >>> (32 - bits)];
  }
  return count;
}

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);

function mixIn(hashes: Int32Array, values: ArrayLike<number>, rows: Uint32Array): void {
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    double[0] = value === value ? value + 0 : Infinity;
    const mixed = Math.imul(hashes[i] ^ words[1] ^ Math.imul(words[0], 0x846ca68b), 0x7feb352d);
    hashes[i] = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1);
  }
}

/** The probability that two of these rows have the same value. */
function chanceOfEqual(values: ArrayLike<number>, rows: Uint32Array): number {
  const counts = new Map<number, number>();
  for (const row of rows) counts.set(values[row], (counts.get(values[row]) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum + (count / rows.length) ** 2, 0);
}

/** The probability that two rows would be equal if the columns were independent. */
function chanceOfEqualRows(columns: Column[], rows: Uint32Array): number {
  const probed = spread(rows.length, PROBED_ROWS).map((position) => rows[position]);
  let chance = 1;
  for (let index = 0; index < columns.length && chance > 1e-15; index++) {
    chance *= chanceOfEqual(cellsOf(columns[index]), probed);
  }
  return chance;
}
