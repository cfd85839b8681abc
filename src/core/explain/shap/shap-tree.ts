import { CHILD_WORD, childFor, FEATURE_SHIFT, featureOf, leftChild, QUESTION_WORD, type Tree } from '../../model/tree';
import { ClassLedger, INTEGRAL, TAKEN_LIFT } from './shap-classes';
import { gaussLegendre } from './shap-quadrature';
import { reserve, work } from './shap-scratch';

// Let each feature be known with probability t. A leaf is then reached with its share of the training rows times a
// factor 1 + t * lift for each feature on its path. The lift is 1 / (the share of rows that the path's questions on the
// feature let through) - 1 while the explained row passes them all, and -1 once it has failed one. A feature's Shapley
// value is the integral from 0 to 1 of the sum over leaves of: value * reach * lift / (1 + t * lift). That is a
// polynomial of a degree below the number of distinct features on a path, so a quadrature gives it exactly, and every
// factor is positive, so nothing cancels however deep the tree is.
//
// The sum telescopes: an edge that changes a lift credits its feature with the change, times what lies below the edge.
// Such edges are the levels of the walk. A question on a failed feature changes no lift, and opens no level.

/** Special values of `label`, which is otherwise the index of one of more than two classes. */
export const TREE_VALUE = -1;
export const EVERY_CLASS = -2;

const FAILED = -1;
const NO_NODE = -1;
/** In a mask of features, all features from this index on share the last bit. */
const SHARED_BIT = 31;

const bitOf = (feature: number): number => 1 << Math.min(feature, SHARED_BIT);
const ownBitOf = (feature: number): number => (feature < SHARED_BIT ? 1 << feature : 0);

/** An upper bound on the distinct features on a path: features that share a bit count at each of their splits. */
function mostFeaturesOnAPath(tree: Tree): number {
  const { asked: above, distinct } = work;
  let most = (above[0] = distinct[0] = 0);
  for (let node = 0; node < tree.size; node++) {
    const left = leftChild(tree, node);
    if (left === 0) continue;
    const bit = ownBitOf(featureOf(tree, node));
    const count = distinct[node] + +((above[node] & bit) === 0);
    above[left] = above[left + 1] = above[node] | bit;
    distinct[left] = distinct[left + 1] = count;
    most = Math.max(most, count);
  }
  return most;
}

function markAsked(tree: Tree): void {
  const { asked } = work;
  for (let node = tree.size - 1; node >= 0; node--) {
    const left = leftChild(tree, node);
    asked[node] = left === 0 ? 0 : bitOf(featureOf(tree, node)) | asked[left] | asked[left + 1];
  }
}

/** The weight of one class in a node. Only for trees with more than two classes. */
export function rowsOfClass({ countStart, countClass, countWeight }: Tree, node: number, label: number): number {
  for (let entry = countStart[node], end = countStart[node + 1]; entry < end; entry++) {
    if (countClass[entry] === label) return countWeight[entry];
  }
  return 0;
}

/** Computes one tree's SHAP values. Walks share their thread's scratch arrays, so only the newest one is usable. */
export class ShapWalk {
  private readonly pointCount: number;
  private readonly ledger: ClassLedger;

  /** `credits` receives the Shapley values by row, then by class (of `outputs`), then by feature. */
  constructor(
    private readonly tree: Tree,
    width: number,
    outputs: number,
    private readonly credits: Float64Array,
  ) {
    const levels = tree.depth + 2;
    const cells = levels * Math.ceil(Math.min(width, levels) / 2);
    reserve({ levels, cells, classCells: cells * outputs, nodes: tree.size, features: width });
    this.pointCount = Math.ceil(Math.min(width, mostFeaturesOnAPath(tree)) / 2);
    this.ledger = new ClassLedger(tree, outputs, this.pointCount, width, credits);
    markAsked(tree);
    const { points, weights } = gaussLegendre(this.pointCount);
    work.points.set(points);
    work.reach.set(weights.map((weight) => weight / tree.weight[0]));
  }

  /** Adds the values of the row that begins at `values[first]` to the credits that begin at `start`. */
  add(values: Float64Array, first: number, label: number, start: number): void {
    if (this.pointCount === 0) return;
    creditFeatures(this.tree, this.pointCount, values, first, label, this.credits, start, this.ledger);
    if (label === EVERY_CLASS) this.ledger.clearTop();
  }
}

/**
 * This is one function because V8 would box the numbers passed between several. A child is "settled" without a visit if
 * it is a leaf, lacks the class, or splits only on failed features. Its leaves then count as one leaf with their total.
 */
function creditFeatures(
  tree: Tree,
  count: number,
  values: Float64Array,
  first: number,
  label: number,
  credits: Float64Array,
  start: number,
  ledger: ClassLedger,
): void {
  const { points, lifts, asked, reach, sums, inverses, figures } = work;
  const { constants, floors, edgeNodes, edgeFeatures, edgeLifts, siblings, waiting } = work;
  const { words, weight: nodeWeight, value } = tree;
  // Subtracting the root's value changes no Shapley value, and avoids losing precision to a large mean.
  const centre = label === TREE_VALUE ? value[0] : 0;
  let unfailed = -1;
  let level = 0;
  let at = 0;
  let top = 0;
  let node = 0;
  for (;;) {
    let feature: number;
    let next: number;
    let nextLift = FAILED;
    if (node === NO_NODE && top > floors[level]) node = waiting[--top];
    if (node !== NO_NODE) {
      feature = words[(node << 2) | QUESTION_WORD] >> FEATURE_SHIFT;
      const lift = lifts[feature];
      const left = (node + words[(node << 2) | CHILD_WORD]) | 0;
      const taken = lift === FAILED ? left : childFor(tree, node, values[first + feature]);
      const other = (left + left + 1 - taken) | 0;
      let visitsTaken = (asked[taken] & unfailed) !== 0;
      let visitsOther = (asked[other] & unfailed & ~ownBitOf(feature)) !== 0;
      let takenTotal = 0;
      let otherTotal = 0;
      if (label === TREE_VALUE) {
        takenTotal = (value[taken] - centre) * nodeWeight[taken];
        otherTotal = (value[other] - centre) * nodeWeight[other];
      } else if (label !== EVERY_CLASS) {
        takenTotal = rowsOfClass(tree, taken, label);
        otherTotal = rowsOfClass(tree, other, label);
        visitsTaken &&= takenTotal > 0;
        visitsOther &&= otherTotal > 0;
      }
      if (visitsTaken) takenTotal = 0;
      if (visitsOther) otherTotal = 0;

      if (lift === FAILED) {
        constants[level] += takenTotal + otherTotal;
        if (label === EVERY_CLASS) {
          if (!visitsTaken) ledger.addConstants(taken, level);
          if (!visitsOther) ledger.addConstants(other, level);
        }
        if (visitsTaken && visitsOther) waiting[top++] = taken;
        node = visitsOther ? other : visitsTaken ? taken : NO_NODE;
        continue;
      }

      const takenLift = ((lift + 1) * nodeWeight[node]) / nodeWeight[taken] - 1;
      const total = takenTotal + otherTotal;
      const slope = takenTotal * takenLift - otherTotal;
      let integral = 0;
      for (let point = 0, cell = at; point < count; point++, cell = (cell + 1) | 0) {
        const inverse = 1 / (1 + points[point] * lift);
        inverses[cell] = inverse;
        sums[cell] += (total + points[point] * slope) * inverse;
        integral += reach[cell] * inverse * inverse;
      }
      if (label === EVERY_CLASS) {
        figures[INTEGRAL] = integral;
        figures[TAKEN_LIFT] = takenLift;
        if (!visitsTaken) ledger.settle(taken, true, level, feature, start);
        if (!visitsOther) ledger.settle(other, false, level, feature, start);
      } else credits[start + feature] += integral * (slope - total * lift);
      node = NO_NODE;
      if (!visitsTaken && !visitsOther) continue;
      edgeFeatures[level] = feature;
      edgeLifts[level] = lift;
      siblings[level] = visitsTaken && visitsOther ? other : NO_NODE;
      next = visitsTaken ? taken : other;
      if (visitsTaken) nextLift = takenLift;
    } else {
      // The level is finished: credit its edge, and hand its sum up.
      if (level === 0) return;
      const constant = constants[level--];
      at = (at - count) | 0;
      feature = edgeFeatures[level];
      if (label === EVERY_CLASS) ledger.handUp(level, start);
      else {
        const lift = lifts[feature];
        let integral = 0;
        for (let point = 0, cell = at; point < count; point++, cell = (cell + 1) | 0) {
          const below = (sums[(cell + count) | 0] + constant) * inverses[cell];
          sums[cell] += below * (1 + points[point] * lift);
          integral += below * reach[cell] * inverses[cell];
        }
        credits[start + feature] += integral * (lift - edgeLifts[level]);
      }
      lifts[feature] = edgeLifts[level];
      unfailed |= bitOf(feature);
      next = siblings[level];
      if (next === NO_NODE) continue;
      siblings[level] = NO_NODE;
    }

    // Open a level below the edge to `next`.
    for (let point = 0, cell = at; point < count; point++, cell = (cell + 1) | 0) {
      reach[(cell + count) | 0] = reach[cell] * inverses[cell] * (1 + points[point] * nextLift);
      sums[(cell + count) | 0] = 0;
    }
    edgeNodes[level] = next;
    lifts[feature] = nextLift;
    if (nextLift === FAILED) unfailed &= ~ownBitOf(feature);
    at = (at + count) | 0;
    constants[++level] = 0;
    floors[level] = top;
    node = next;
  }
}
