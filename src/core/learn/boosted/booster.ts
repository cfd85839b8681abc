import { partitionPoint } from '../../binary-search';
import { sumsPerRow } from '../../model/ensemble';
import type { BoostedSettings } from '../../model/model';
import type { Tree } from '../../model/tree';
import { TreeBuilder } from '../../model/tree-builder';
import type { TrainingSet } from '../../prepare/features/training-set';
import { branchKey, Draws } from '../../random';
import { shared } from '../../shared-arrays';
import { midway } from '../tree/thresholds';
import type { BinnedRows } from './bins';
import { type GrownNode, LeafGrower } from './leaf-grower';
import { type BoostedLoss, boostedLoss, type ByOutput, weightedMedian } from './losses';
import { averageUpwards, keepMonotone } from './node-values';

/**
 * A member is one sequence of boosted trees, trained with one fold held out; the model averages its members. Its state
 * is all in shared arrays, so any thread can add the next rounds.
 */
export interface Member {
  key: number;
  kept: Uint32Array;
  heldOut: Uint32Array;
  scores: ByOutput;
}

export const newMember = (key: number, rows: Pick<Member, 'kept' | 'heldOut'>, base: number[], rowCount: number) => ({
  key,
  ...rows,
  scores: base.map((value) => shared(Float64Array, rowCount).fill(value)),
});

/** The cap on a leaf's step, by link. On a log scale, Newton's step overshoots when a prediction is far off. */
const LONGEST_LOG_STEP = { log: 2, logit: 8, softmax: 8, identity: Infinity };

/** Adds rounds to members: in each, a tree for every output is fitted to the loss's gradient. */
export class Booster {
  private readonly loss: BoostedLoss;
  private readonly settings: BoostedSettings;
  private readonly grower: LeafGrower;
  private readonly builder: TreeBuilder;
  private readonly gradients: ByOutput;
  private readonly hessians: ByOutput;
  private readonly drawn: Int32Array;
  private readonly ordered: Int32Array;
  private readonly values: Float64Array;
  private readonly weights: Float64Array;
  private readonly draws = new Draws();

  constructor(
    private readonly set: TrainingSet,
    private readonly binned: BinnedRows,
    settings: BoostedSettings,
  ) {
    const rowCount = set.y.length;
    const byOutput = () => Array.from({ length: sumsPerRow(set.classCount) }, () => new Float64Array(rowCount));
    this.loss = boostedLoss(settings.criterion, set.classCount);
    this.settings = { ...settings, ridge: settings.ridge * (this.loss.unitHessian?.(set) ?? 1) };
    this.grower = new LeafGrower(set, binned, this.settings);
    this.builder = new TreeBuilder(2 * settings.maxLeaves, 0, false);
    [this.gradients, this.hessians] = [byOutput(), byOutput()];
    [this.drawn, this.ordered] = [new Int32Array(rowCount + 1), new Int32Array(rowCount + 1)];
    [this.values, this.weights] = [new Float64Array(2 * settings.maxLeaves), new Float64Array(2 * settings.maxLeaves)];
  }

  /** The round's trees, one for each output. */
  addRound(member: Member, round: number): Tree[] {
    const { set, drawn, ordered, gradients, hessians } = this;
    const draws = this.draws.restart(branchKey(member.key, round));
    const count = this.drawRows(member, draws);
    const end = member.kept.length + member.heldOut.length;
    const rows = drawn.subarray(0, count);
    this.loss.derive(set.y, member.scores, rows, gradients, hessians);
    return member.scores.map((score, output) => {
      const [gradient, hessian] = [gradients[output], hessians[output]];
      if (set.weights) weigh(gradient, hessian, set.weights, rows);
      ordered.set(drawn);
      const nodes = this.grower.grow(
        gradient,
        hessian,
        ordered.subarray(0, count),
        ordered.subarray(count, end),
        draws,
      );
      this.setValues(nodes, gradient, hessian, score);
      nodes.forEach(({ left, rows, followers }, node) => {
        if (left > 0) return;
        addTo(score, rows, this.values[node]);
        addTo(score, followers, this.values[node]);
      });
      return this.write(nodes);
    });
  }

  /** The weighted sum of the held-out rows' losses. */
  heldOutLoss({ heldOut, scores }: Member): number {
    const { y, weights } = this.set;
    let sum = 0;
    for (let i = 0; i < heldOut.length; i++) {
      const row = heldOut[i];
      sum += (weights ? weights[row] : 1) * this.loss.of(y[row], scores, row);
    }
    return sum;
  }

  /** Puts this round's sample of rows first in `drawn`, then the member's other rows. Returns the sample's size. */
  private drawRows({ kept, heldOut }: Member, draws: Draws): number {
    const { drawn } = this;
    const { rowShare } = this.settings;
    drawn.set(heldOut, kept.length);
    let count = 0;
    if (rowShare < 1) {
      for (let i = 0, last = kept.length - 1; i < kept.length; i++) {
        const isDrawn = +(draws.fraction() < rowShare);
        drawn[count] = drawn[last] = kept[i];
        count += isDrawn;
        last -= 1 - isDrawn;
      }
    }
    if (count === 0) drawn.set(kept);
    return count || kept.length;
  }

  private setValues(nodes: GrownNode[], gradient: Float64Array, hessian: Float64Array, score: Float64Array): void {
    const { values, weights, set, loss, settings } = this;
    const longest = LONGEST_LOG_STEP[loss.link];
    nodes.forEach(({ left, rows }, node) => {
      if (left > 0) return;
      const step = loss.takesMedians
        ? this.medianResidual(rows, score)
        : -sumAt(gradient, rows) / (sumAt(hessian, rows) + settings.ridge || 1);
      values[node] = settings.learningRate * Math.max(-longest, Math.min(longest, step));
      weights[node] = set.weights ? sumAt(set.weights, rows) : rows.length;
    });
    averageUpwards(nodes, values, weights);
    if (!set.monotone) return;
    keepMonotone(nodes, values, set.monotone);
    averageUpwards(nodes, values, weights);
  }

  private medianResidual(rows: Int32Array, score: Float64Array): number {
    const { y, weights } = this.set;
    const residuals = new Float64Array(rows).map((row) => y[row] - score[row]);
    return weightedMedian(residuals, weights && new Float64Array(rows).map((row) => weights[row]));
  }

  private write(nodes: GrownNode[]): Tree {
    const { builder } = this;
    builder.restart();
    const write = (from: number, to: number): void => {
      const { left, depth, feature, sides } = nodes[from];
      builder.setValue(to, this.weights[from], this.values[from]);
      if (left === 0) return;
      const column = this.set.columns[feature];
      const { binOfCode } = this.binned.columns[feature];
      let child: number;
      if (column.isCategory) {
        const sideOfCode = binOfCode.map((bin) => sides[bin]);
        child = builder.splitCategory(to, depth, feature, sideOfCode, column.largest);
      } else {
        const firstRight = partitionPoint(1, column.largest + 1, (code) => sides[binOfCode[code]] === 0);
        child = builder.splitOrdered(to, depth, feature, sides[0] === 1, midway(column, firstRight - 1, firstRight));
      }
      write(left, child);
      write(left + 1, child + 1);
    };
    write(0, 0);
    return builder.finish();
  }
}

function weigh(gradient: Float64Array, hessian: Float64Array, weights: Float64Array, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) {
    gradient[rows[i]] *= weights[rows[i]];
    hessian[rows[i]] *= weights[rows[i]];
  }
}

function sumAt(values: Float64Array, rows: Int32Array): number {
  let sum = 0;
  for (let i = 0; i < rows.length; i++) sum += values[rows[i]];
  return sum;
}

function addTo(score: Float64Array, rows: Int32Array, value: number): void {
  for (let i = 0; i < rows.length; i++) score[rows[i]] += value;
}
