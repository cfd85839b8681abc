import { keepCompiled } from '../../keep-compiled';
import type { Feature } from '../../prepare/features/features';
import type { Matrix } from '../../prepare/features/matrix';
import {
  type Combination,
  combine,
  outputOf,
  outputsPerRow,
  type Predictions,
  sumsPerRow,
  treesPerRound,
} from '../ensemble';
import { type Costing, nodeRisks, pruneTree } from '../prune';
import type { Tree } from '../tree';
import { ROWS_AT_ONCE } from './interleaved-descent';
import { Walker } from './walker';

/**
 * A stage is a smaller model contained in a grown one: its first trees, cut by depth, node size or pruning. Scoring a
 * stage needs no refit.
 */
export interface Stage {
  /** The number of trees or, for boosted trees, of rounds. */
  trees: number;
  maxDepth: number;
  /** 0 to cut nothing. */
  minSplit: number;
  ccpAlpha?: number;
  /** Ignores `abstains`, so that one pass gives both the training and the out-of-bag predictions. */
  isCompulsory?: boolean;
}

/** The running sums of the stages that differ only in their number of trees. */
interface Tally {
  maxDepth: number;
  minSplit: number;
  ccpAlpha: number;
  isCompulsory: boolean;
  sums: Float64Array;
}

const STAGE_BUDGET_BYTES = 256e6;

/** Groups the stages into batches whose predictions fit in memory together. */
export function stageBatches(stages: Stage[], rowCount: number, classCount: number): Stage[][] {
  const size = Math.max(1, Math.floor(STAGE_BUDGET_BYTES / (8 * Math.max(1, rowCount) * outputsPerRow(classCount))));
  return Array.from({ length: Math.ceil(stages.length / size) }, (_, batch) =>
    stages.slice(batch * size, (batch + 1) * size),
  );
}

/** Combines trees' predictions for some rows, for many nested models at once. Trees are added in their own order. */
export class StagedVote {
  /** One for each stage, complete once its number of trees has been added. */
  readonly predictions: Predictions[] = [];
  private readonly classCount: number;
  private readonly walker: Walker;
  private readonly tallies: Tally[] = [];
  private readonly tallyOfStage: Tally[];
  private readonly stagesByTrees = new Map<number, number[]>();
  private readonly abstentions: Int32Array;
  private readonly voters: Int32Array;
  /** For each voter, the only class in its node, or -1 if the node has several. */
  private readonly onlyClasses: Int32Array;
  private added = 0;

  constructor(
    matrix: Matrix,
    features: Feature[],
    private readonly costing: Costing,
    stages: Stage[],
    private readonly combination: Combination,
  ) {
    const { classCount } = costing;
    this.classCount = classCount;
    this.abstentions = new Int32Array(matrix.rowCount);
    this.onlyClasses = new Int32Array(matrix.rowCount);
    this.voters = new Int32Array(matrix.rowCount + ROWS_AT_ONCE);
    for (let row = 0; row < matrix.rowCount; row++) this.voters[row] = row;
    this.walker = new Walker(matrix, features, this.voters);
    this.tallyOfStage = stages.map(({ maxDepth, minSplit, trees, ccpAlpha = 0, isCompulsory = false }, index) => {
      const count = trees * treesPerRound(combination);
      this.stagesByTrees.set(count, [...(this.stagesByTrees.get(count) ?? []), index]);
      const known = this.tallies.find(
        (tally) =>
          tally.maxDepth === maxDepth &&
          tally.minSplit === minSplit &&
          tally.ccpAlpha === ccpAlpha &&
          tally.isCompulsory === isCompulsory,
      );
      if (known) return known;
      const sums = new Float64Array(matrix.rowCount * sumsPerRow(classCount));
      this.tallies.push({ maxDepth, minSplit, ccpAlpha, isCompulsory, sums });
      return this.tallies[this.tallies.length - 1];
    });
    // In this order one walk serves all depths of a minSplit, and all minSplits where no depth cuts the tree.
    this.tallies.sort((a, b) => a.ccpAlpha - b.ccpAlpha || b.minSplit - a.minSplit || a.maxDepth - b.maxDepth);
    keepCompiled(
      StagedVote,
      () => new StagedVote({ values: new Float64Array(0), rowCount: 0, width: 0 }, [], costing, stages, combination),
    );
  }

  /** `abstains` gives 1 for a row that this tree must not predict, else 0; give it for every tree or for none. */
  add(tree: Tree, abstains?: (row: number) => number): void {
    const all = this.abstentions.length;
    const willing = abstains ? this.listVoters(abstains) : all;
    const count = this.tallies.some(({ isCompulsory }) => isCompulsory) ? all : willing;
    let walked = -1;
    let risks: Float64Array | undefined;
    for (const tally of this.tallies) {
      const { maxDepth, minSplit, ccpAlpha, isCompulsory, sums } = tally;
      if (ccpAlpha > 0 || walked < 0 || (minSplit !== walked && maxDepth < tree.depth)) this.walker.restart();
      else if (minSplit !== walked) this.walker.resume();
      walked = minSplit;
      this.walker.descendTo(
        ccpAlpha > 0 ? pruneTree(tree, (risks ??= nodeRisks(tree, this.costing)), tally) : tree,
        count,
        maxDepth,
        minSplit,
      );
      if (tree.classCount > 2) this.addShares(tree, sums, isCompulsory ? all : willing);
      else this.addValues(tree, sums, isCompulsory ? all : willing);
    }
    const finished = this.stagesByTrees.get(++this.added);
    if (finished) for (const stage of finished) this.predictions[stage] = this.finish(this.tallyOfStage[stage]);
  }

  /** Lists the rows that vote before those that abstain, and returns how many they are. */
  private listVoters(abstains: (row: number) => number): number {
    const { voters, abstentions } = this;
    let count = 0;
    for (let row = 0, last = abstentions.length - 1; row < abstentions.length; row++) {
      const abstention = abstains(row);
      voters[count] = voters[last] = row;
      last -= abstention;
      abstentions[row] += abstention;
      count += 1 - abstention;
    }
    return count;
  }

  private addValues({ value }: Tree, sums: Float64Array, count: number): void {
    const { voters } = this;
    const { nodes } = this.walker;
    const width = this.combination.base.length;
    const output = outputOf(this.combination, this.added);
    for (let i = 0; i < count; i++) sums[(Math.imul(voters[i], width) + output) | 0] += value[nodes[i]];
  }

  private addShares({ weight, countStart, countClass, countWeight }: Tree, sums: Float64Array, count: number): void {
    const { voters, classCount, onlyClasses } = this;
    const { nodes } = this.walker;
    // Most leaves are pure. Looking their classes up in a loop of its own lets the processor overlap the cache misses.
    for (let i = 0; i < count; i++) {
      const entry = countStart[nodes[i]];
      onlyClasses[i] = countClass[entry] | ((entry + 1 - countStart[nodes[i] + 1]) >> 31);
    }
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const first = voters[i] * classCount;
      if (onlyClasses[i] >= 0) {
        sums[first + onlyClasses[i]]++;
        continue;
      }
      for (let entry = countStart[node], end = countStart[node + 1]; entry < end; entry++) {
        sums[first + countClass[entry]] += countWeight[entry] / weight[node];
      }
    }
  }

  private finish({ sums, isCompulsory }: Tally): Predictions {
    const { added, abstentions } = this;
    return combine(this.combination, this.classCount, sums, (row) => added - (isCompulsory ? 0 : abstentions[row]));
  }
}
