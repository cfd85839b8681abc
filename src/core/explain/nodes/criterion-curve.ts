import { totalWeight } from '../../prepare/weights';
import { classImpurity } from '../../model/impurity';
import type { Costing } from '../../model/prune';
import { sortedOrder } from '../../sorted-order';

/** A cut between two neighbouring values, and the impurity of its sides, weighted by their size. */
export interface Cut {
  below: number;
  above: number;
  impurity: number;
}

/** Sums over some rows: a weight for each class, or for regression the count, sum and sum of squares. */
type Sums = Float64Array;

const TIE_TOLERANCE = 1e-10;

/** The impurity before any cut, and after each that leaves `minLeaf` rows a side. NaN values take the better side. */
export function criterionCurve(
  values: Float64Array,
  y: Float64Array,
  { criterion, classCount, classWeights }: Costing,
  minLeaf: number,
  weights?: Float64Array,
): { unsplit: number; cuts: Cut[] } {
  const size = classCount || 3;
  // Centring keeps the sums of squares from cancelling.
  const center = classCount ? 0 : y.reduce((sum, value) => sum + value, 0) / y.length;
  const weightOf = (row: number) => (weights ? weights[row] : 1);
  const add = (tally: Sums, row: number) => {
    if (classCount) return void (tally[y[row]] += weightOf(row) * (classWeights?.[y[row]] ?? 1));
    tally[0] += weightOf(row);
    tally[1] += weightOf(row) * (y[row] - center);
    tally[2] += weightOf(row) * (y[row] - center) ** 2;
  };
  const weight = (tally: Sums) => (classCount ? tally.reduce((sum, part) => sum + part, 0) : tally[0]);
  const risk = (tally: Sums) =>
    classCount ? weight(tally) * classImpurity(criterion, tally) : Math.max(0, tally[2] - tally[1] ** 2 / tally[0]);

  const [all, missing, passed, left, right] = Array.from({ length: 5 }, () => new Float64Array(size));
  let missingRows = 0;
  let missingWeight = 0;
  for (let row = 0; row < y.length; row++) {
    add(all, row);
    if (!Number.isNaN(values[row])) continue;
    add(missing, row);
    missingRows++;
    missingWeight += weightOf(row);
  }
  const total = weight(all);
  const allRows = totalWeight({ y, weights });
  const impurityAfter = (passedRows: number, missingLeft: number) => {
    const leftRows = passedRows + missingLeft * missingWeight;
    if (minLeaf > 1 && Math.min(leftRows, allRows - leftRows) < minLeaf) return Infinity;
    for (let i = 0; i < size; i++) {
      left[i] = passed[i] + missingLeft * missing[i];
      right[i] = all[i] - left[i];
    }
    return (risk(left) + risk(right)) / total;
  };

  const order = sortedOrder(values);
  const cuts: Cut[] = [];
  for (let rows = 1, passedRows = 0; rows < y.length - missingRows; rows++) {
    add(passed, order[rows - 1]);
    passedRows += weightOf(order[rows - 1]);
    const [below, above] = [values[order[rows - 1]], values[order[rows]]];
    if (below === above) continue;
    const impurity = Math.min(impurityAfter(passedRows, 0), missingRows > 0 ? impurityAfter(passedRows, 1) : Infinity);
    if (impurity < Infinity) cuts.push({ below, above, impurity });
  }
  return { unsplit: risk(all) / total, cuts };
}

/** The cuts that tie for the least impurity, up to rounding. */
export function leastCuts(cuts: Cut[], unsplit: number): Cut[] {
  const least = cuts.reduce((lowest, { impurity }) => Math.min(lowest, impurity), Infinity);
  return cuts.filter(({ impurity }) => impurity <= least + TIE_TOLERANCE * unsplit);
}

/** The best cut in each of `most` equal stretches of the column, so that no dip is lost, and those in `kept`. */
export function thinnedCuts(cuts: Cut[], most: number, kept: Cut[]): Cut[] {
  if (cuts.length <= most) return cuts;
  const from = cuts[0].below;
  const span = cuts[cuts.length - 1].above - from;
  const best = new Map<number, Cut>();
  for (const cut of cuts) {
    const stretch = Math.floor((most * (cut.below - from)) / span);
    if (cut.impurity < (best.get(stretch)?.impurity ?? Infinity)) best.set(stretch, cut);
  }
  return [...new Set([...best.values(), ...kept])].sort((a, b) => a.below - b.below);
}
