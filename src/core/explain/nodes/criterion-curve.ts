import { totalWeight } from '../../prepare/weights';
import type { Costing } from '../../model/prune';
import { sortedOrder } from '../../sorted-order';
import { cutSides } from './cut-sides';

/** A cut between two neighbouring values, and the impurity of its sides, weighted by their size. */
export interface Cut {
  below: number;
  above: number;
  impurity: number;
}

const TIE_TOLERANCE = 1e-10;

/** The impurity without a cut and after each cut that leaves `minLeaf` rows per side. NaN joins the better side. */
export function criterionCurve(
  values: Float64Array,
  y: Float64Array,
  costing: Costing,
  minLeaf: number,
  weights?: Float64Array,
): { unsplit: number; cuts: Cut[] } {
  const order = sortedOrder(values);
  const present = values.reduce((count, value) => count + +!Number.isNaN(value), 0);
  const allRows = totalWeight({ y, weights });
  const sweep = (startLeft: Uint32Array) => {
    const sides = cutSides({ y, weights }, costing);
    let leftRows = 0;
    const move = (row: number) => {
      sides.moveLeft(row);
      leftRows += weights ? weights[row] : 1;
    };
    startLeft.forEach(move);
    const cuts: Cut[] = [];
    for (let rows = 1; rows < present; rows++) {
      move(order[rows - 1]);
      const [below, above] = [values[order[rows - 1]], values[order[rows]]];
      if (below === above) continue;
      const isTooSmall = minLeaf > 1 && Math.min(leftRows, allRows - leftRows) < minLeaf;
      cuts.push({ below, above, impurity: isTooSmall ? Infinity : sides.impurity() });
    }
    return { unsplit: sides.unsplit, cuts };
  };

  const { unsplit, cuts } = sweep(new Uint32Array());
  const missingLeft = present < y.length ? sweep(order.subarray(present)).cuts : [];
  missingLeft.forEach(({ impurity }, at) => (cuts[at].impurity = Math.min(cuts[at].impurity, impurity)));
  return { unsplit, cuts: cuts.filter(({ impurity }) => impurity < Infinity) };
}

/** The cuts that tie for the lowest impurity, up to rounding. */
export function leastCuts(cuts: Cut[], unsplit: number): Cut[] {
  const least = cuts.reduce((lowest, { impurity }) => Math.min(lowest, impurity), Infinity);
  return cuts.filter(({ impurity }) => impurity <= least + TIE_TOLERANCE * unsplit);
}

/** Keeps the cuts in `kept`, and the best cut in each of `most` equal intervals, so that the curve loses no dip. */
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
