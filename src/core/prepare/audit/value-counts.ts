import { lastAtMost } from '../../link/places';
import { distinctOf } from '../../table/column-values';
import { Counts } from '../../table/counts';
import { labelCount } from '../../table/labels';
import type { LabelColumn } from '../../table/table';
import type { Judged } from './judged';

/** How often each value occurs. Slots are in the order of their values, and some may be empty. */
export interface ValueCounts {
  counts: Counts;
  /** -1 for a missing cell. */
  slotOf: (cell: number) => number;
}

function counted({ count, pass }: Judged, slots: number, slotOf: ValueCounts['slotOf']): ValueCounts {
  const counts = new Counts(slots);
  const cells = pass();
  for (let i = 0; i < count; i++) {
    const slot = slotOf(cells.next());
    if (slot >= 0) counts.add(slot);
  }
  return { counts, slotOf };
}

/** A label's slot is its level. */
export const countLabels = ({ levels }: LabelColumn, judged: Judged): ValueCounts =>
  counted(judged, labelCount(levels), (code) => code - 1);

/** Null unless there are numbers and all are whole. */
export function countWholeNumbers(judged: Judged): (ValueCounts & { most: number }) | null {
  let least = Infinity;
  let most = -Infinity;
  let filled = 0;
  for (let i = 0, cells = judged.pass(); i < judged.count; i++) {
    const value = cells.next();
    if (value !== value) continue;
    if (!Number.isInteger(value)) return null;
    if (value < least) least = value;
    if (value > most) most = value;
    filled++;
  }
  if (filled === 0) return null;
  const span = most - least + 1;
  if (span > filled) return { ...countBySorting(judged, filled, least >= 0 && most < 2 ** 32), most };
  return { ...counted(judged, span, (value) => (value === value ? value - least : -1)), most };
}

/** Numbers like 1e10 are too short in their file to pay for a sorted copy, but there are only so many of them. */
const FEW_VALUES = 2 ** 15;

function countBySorting(judged: Judged, filled: number, fitsWords: boolean): ValueCounts {
  const { count, pass } = judged;
  const few = fitsWords ? null : distinctOf(pass(), count, FEW_VALUES);
  if (few) return counted(judged, few.length, (value) => lastAtMost(few, value));
  const sorted = fitsWords ? new Uint32Array(filled) : new Float64Array(filled);
  for (let i = 0, at = 0, cells = pass(); i < count; i++) {
    const value = cells.next();
    if (value === value) sorted[at++] = value;
  }
  sorted.sort();
  // A value's slot is the last of its places.
  const counts = new Counts(filled);
  for (let at = filled - 1, last = at; at >= 0; at--) {
    if (sorted[at] !== sorted[last]) last = at;
    counts.add(last);
  }
  return { counts, slotOf: (value) => lastAtMost(sorted, value) };
}
