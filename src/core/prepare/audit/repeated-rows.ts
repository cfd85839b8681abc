import type { Notice } from '../../notice';
import { cellsOf, positionsWhere } from '../../table/cells';
import { linesOf } from '../../table/lines';
import type { Column } from '../../table/table';
import { formatCount, formatPercent, plural } from '../../words';
import type { Problem } from '../problem';
import { spread } from './spread';

const PROBED_ROWS = 1000;
const LEAST_SHARE = 0.01;

/** Warns where test rows repeat training rows, more often than few columns with few values would by chance. */
export function auditRepeats(problem: Problem, target: Column): Notice[] {
  const { train, test } = problem;
  if (test.rows.length === 0) return [];
  const columns = [target, ...train.columns];
  const probed = spread(test.rows.length, PROBED_ROWS).map((position) => test.rows[position]);
  const found = repeatedPositions(columns, train.rows, probed);
  const share = found.length / probed.length;
  if (share < LEAST_SHARE) return [];
  if (share < 20 * train.rows.length * chanceOfEqualRows(columns, train.rows)) return [];
  const repeated = probed.length === test.rows.length ? found : repeatedPositions(columns, train.rows, test.rows);
  const count = `${formatCount(repeated.length)} of the ${plural(test.rows.length, 'test row')}`;
  return [
    {
      code: 'repeated-rows',
      severity: 'warning',
      column: null,
      message:
        `${count} (${formatPercent(repeated.length / test.rows.length)}) ` +
        `${repeated.length === 1 ? 'equals' : 'equal'} a training row in the target and every column used; ` +
        'if these are copies, the scores are too good.',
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

/** The positions in `rows` of those that equal one of the `known` rows in all the columns. */
export function repeatedPositions(columns: Column[], known: Uint32Array, rows: Uint32Array): Uint32Array {
  const cells = columns.map(cellsOf);
  const hashes = new Int32Array(rows.length);
  const bits = Math.min(28, 37 - Math.clz32(rows.length));
  let candidates = known.slice();
  let knownHashes = new Int32Array(known.length);
  for (const [index, values] of cells.entries()) {
    mixIn(hashes, values, rows);
    mixIn(knownHashes, values, candidates);
    // A few columns rule out nearly every known row, and the other columns are then never read for it.
    if (index === 0 || (index & (index + 1)) !== 0) continue;
    const count = keepMatches(candidates, knownHashes, hashes, bits);
    if (count === 0) return new Uint32Array();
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
  return positionsWhere(rows.length, (i) => slots[slotOf(hashes[i], rows[i])] >= 0);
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

/** That two rows are equal, were the columns independent. */
function chanceOfEqualRows(columns: Column[], rows: Uint32Array): number {
  const probed = spread(rows.length, PROBED_ROWS);
  let chance = 1;
  for (let index = 0; index < columns.length && chance > 1e-15; index++) {
    const values = cellsOf(columns[index]);
    const counts = new Map<number, number>();
    for (const i of probed) counts.set(values[rows[i]], (counts.get(values[rows[i]]) ?? 0) + 1);
    chance *= [...counts.values()].reduce((sum, count) => sum + (count / probed.length) ** 2, 0);
  }
  return chance;
}
