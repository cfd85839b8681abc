import { cellsOf, valuesAt } from '../../table/cells';
import { distinctValues } from '../../table/column-values';
import { countLevels } from '../../table/levels';
import { type Column, isOrdered } from '../../table/table';
import type { Sample } from '../problem';
import type { Predictor } from './lone-predictor';
import { spread } from './spread';

const SAMPLED_ROWS = 4096;
/** Bounds the search on files of thousands of flags. */
const MOST_COMPARISONS = 2 ** 19;

interface Flag {
  column: Column;
  /** The greater of its two values: 1, "true" or "yes". */
  on: number;
  /** A bit for each sampled row where it is on, and how many those are. */
  bits: Int32Array;
  count: number;
}

function flagOf(column: Column, rows: Uint32Array): Flag[] {
  const isTwoValued = (values: ArrayLike<number>) => distinctValues(values, 2) !== null;
  if (isOrdered(column) ? !isTwoValued(column.values) : countLevels(column.levels) !== 2) return [];
  const cells = valuesAt(cellsOf(column), rows);
  const on = isOrdered(column) ? distinctValues(cells, 2)?.at(1) : 2;
  if (on === undefined) return [];
  const flag = { column, on, bits: new Int32Array(Math.ceil(rows.length / 32)), count: 0 };
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] !== on) continue;
    flag.bits[i >> 5] |= 1 << i;
    flag.count++;
  }
  return flag.count > 0 ? [flag] : [];
}

/** Decodes one-hot flags into a category: the number of the flag that is on, or 0 for none (the dropped level). */
function decoded(flags: Flag[]): Predictor {
  return {
    columns: flags.map(({ column }) => column).sort((a, b) => a.field - b.field),
    isOrdered: false,
    valuesAt(rows) {
      const levels = new Float64Array(rows.length);
      flags.forEach(({ column, on }, index) => {
        const cells = cellsOf(column);
        for (let i = 0; i < rows.length; i++) if (cells[rows[i]] === on) levels[i] = index + 1;
      });
      return levels;
    },
  };
}

/**
 * Finds sets of mutually exclusive two-valued columns, whatever their names and order. The search ignores the target,
 * so a set is no likelier to predict it by luck than a single column is.
 */
export function oneHotSets({ columns, rows }: Sample): Predictor[] {
  const sampled = spread(rows.length, SAMPLED_ROWS).map((position) => rows[position]);
  // The most common flags go first, since only rare ones are mutually exclusive by chance.
  const flags = columns.flatMap((column) => flagOf(column, sampled)).sort((a, b) => b.count - a.count);
  const placed = new Set<Flag>();
  const sets: Predictor[] = [];
  for (const first of flags.slice(0, MOST_COMPARISONS / flags.length)) {
    if (placed.has(first)) continue;
    const members = [first];
    const taken = first.bits.slice();
    for (const flag of flags) {
      if (flag.bits.some((word, at) => (word & taken[at]) !== 0)) continue;
      flag.bits.forEach((word, at) => (taken[at] |= word));
      members.push(flag);
      placed.add(flag);
    }
    if (members.length > 1) sets.push(decoded(members));
  }
  return sets;
}
