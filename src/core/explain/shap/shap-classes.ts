import type { Tree } from '../../model/tree';
import { work } from './shap-scratch';

/** Indices into `work.figures`. */
export const INTEGRAL = 0;
export const TAKEN_LIFT = 1;

/**
 * The sums of a walk (see shap-tree.ts) that explains every class at once. Each step touches only the classes that its
 * node holds, and most nodes hold one or two.
 */
export class ClassLedger {
  constructor(
    private readonly tree: Tree,
    private readonly classCount: number,
    private readonly pointCount: number,
    private readonly width: number,
    private readonly credits: Float64Array,
  ) {}

  /** Adds a settled child of a split on a failed feature. shap-tree.ts defines "settled" and "failed". */
  addConstants(node: number, level: number): void {
    const { countStart, countClass, countWeight } = this.tree;
    const first = level * this.classCount;
    for (let entry = countStart[node], end = countStart[node + 1]; entry < end; entry++) {
      work.classConstants[first + countClass[entry]] += countWeight[entry];
    }
  }

  /** Adds a settled child of any other split, and credits the edge that leads to it. */
  settle(node: number, isTaken: boolean, level: number, feature: number, start: number): void {
    const { points, inverses, classSums, figures, lifts } = work;
    const { classCount, pointCount, width, credits } = this;
    const { countStart, countClass, countWeight } = this.tree;
    const lift = isTaken ? figures[TAKEN_LIFT] : -1;
    const credit = figures[INTEGRAL] * (lift - lifts[feature]);
    const at = Math.imul(level, pointCount);
    for (let entry = countStart[node], end = countStart[node + 1]; entry < end; entry++) {
      const rows = countWeight[entry];
      const first = Math.imul(Math.imul(level, classCount) + countClass[entry], pointCount);
      for (let point = 0; point < pointCount; point++) {
        classSums[(first + point) | 0] += rows * (1 + points[point] * lift) * inverses[(at + point) | 0];
      }
      credits[start + countClass[entry] * width + feature] += rows * credit;
    }
  }

  /** Credits the edge that leaves `level`, and moves the finished sums below it up. */
  handUp(level: number, start: number): void {
    const { points, inverses, reach, classSums, classConstants } = work;
    const { classCount, pointCount, width, credits } = this;
    const { countStart, countClass } = this.tree;
    const node = work.edgeNodes[level];
    const feature = work.edgeFeatures[level];
    const lift = work.lifts[feature];
    const change = lift - work.edgeLifts[level];
    const at = Math.imul(level, pointCount);
    for (let entry = countStart[node], end = countStart[node + 1]; entry < end; entry++) {
      const slot = (Math.imul(level, classCount) + countClass[entry]) | 0;
      const upper = Math.imul(slot, pointCount);
      const lower = Math.imul(slot + classCount, pointCount);
      const constant = classConstants[slot + classCount];
      classConstants[slot + classCount] = 0;
      let integral = 0;
      for (let point = 0; point < pointCount; point++) {
        const inverse = inverses[(at + point) | 0];
        const below = (classSums[(lower + point) | 0] + constant) * inverse;
        classSums[(lower + point) | 0] = 0;
        classSums[(upper + point) | 0] += below * (1 + points[point] * lift);
        integral += below * reach[(at + point) | 0] * inverse;
      }
      credits[start + countClass[entry] * width + feature] += integral * change;
    }
  }

  /** Clears the top level's sums, which no `handUp` resets. */
  clearTop(): void {
    work.classSums.fill(0, 0, this.classCount * this.pointCount);
  }
}
