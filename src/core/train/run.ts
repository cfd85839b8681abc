import type { RowSet } from '../evaluate/row-sets';
import { type Scored, scoredSample } from '../evaluate/scored';
import type { Experiment } from '../experiment';
import { KINDS } from '../kinds';
import { decisionFor } from '../learn/settings';
import { cutTree } from '../model/cut';
import type { Predictions } from '../model/ensemble';
import type { Decision, Model, ModelSettings } from '../model/model';
import { nodeRisks, pruneTree } from '../model/prune';
import { leafCount, type Tree } from '../model/tree';
import type { Runner } from '../parallel';
import type { Feature } from '../prepare/features/features';
import type { Problem } from '../prepare/problem';
import { isStructured } from '../prepare/split/split-rule';
import { type Fit, sampleOf } from './fit';

export type { RowSet };

/** A trained experiment: a `Fit` cut to one depth, with one decision rule (threshold or class weights). */
export class Run {
  readonly problem: Problem;
  readonly features: Feature[];
  readonly settings: ModelSettings;
  readonly decision: Decision;
  /** The maximum number of splits from the root to a leaf. */
  readonly depth: number;
  readonly leaves: number;
  private readonly cutTrees: Tree[] = [];

  private constructor(
    readonly experiment: Experiment,
    readonly fit: Fit,
    maxDepth: number | null,
  ) {
    this.problem = fit.problem;
    this.features = fit.features;
    this.settings = { ...fit.settings, maxDepth };
    this.decision = decisionFor(fit.problem.target, fit.problem.train, fit.settings, experiment.threshold);
    const isPruned = fit.settings.ccpAlpha > 0;
    this.depth = isPruned ? this.tree(0).depth : Math.min(maxDepth ?? Infinity, fit.depth);
    this.leaves = isPruned ? leafCount(this.tree(0)) : fit.forest.leavesAtDepth[this.depth];
  }

  static async of(experiment: Experiment, fit: Fit, runner: Runner): Promise<Run> {
    const { maxDepth, model } = experiment;
    if (typeof maxDepth === 'number') return new Run(experiment, fit, maxDepth);
    return new Run(
      experiment,
      fit,
      maxDepth === 'auto' && KINDS[model].choosesDepth ? await fit.chooseDepth(runner) : null,
    );
  }

  /** One tree, cut to the experiment's depth and pruned. */
  tree(index: number): Tree {
    return (this.cutTrees[index] ??= this.cut(this.fit.forest.trees[index]));
  }

  private cut(grown: Tree): Tree {
    const { ccpAlpha } = this.settings;
    const maxDepth = this.settings.maxDepth ?? Infinity;
    if (ccpAlpha === 0 && grown.depth <= maxDepth) return grown;
    const tree =
      ccpAlpha > 0 ? pruneTree(grown, nodeRisks(grown, this.fit.costing), { maxDepth, minSplit: 0, ccpAlpha }) : grown;
    return cutTree(tree, this.features, this.problem.target.classes.length, (_, depth) => depth >= maxDepth);
  }

  /** How training rows get held-out predictions. Bootstrap samples ignore groups and time, so those need folds. */
  get heldOut(): 'outOfBag' | 'crossValidated' {
    return this.settings.bootstrap && !isStructured(this.problem.splitRule) ? 'outOfBag' : 'crossValidated';
  }

  /** The model with every tree cut to the experiment's depth. Trees that are deeper are copied. */
  model(): Model {
    const { problem, features, settings, decision } = this;
    return {
      target: problem.target,
      features,
      settings,
      decision,
      combination: this.fit.forest.combination,
      trees: this.fit.forest.trees.map((_, index) => this.tree(index)),
    };
  }

  /** Aligned with problem.test for 'test', else with problem.train. 'outOfBag' needs settings.bootstrap. */
  predictions(rows: RowSet, runner: Runner): Promise<Predictions> {
    return this.fit.predictions(rows, this.settings.maxDepth ?? Infinity, runner);
  }

  /** Predictions beside the truth, ready to be scored. */
  scored(rows: RowSet, predictions: Predictions): Scored {
    return scoredSample(this.problem.target, this.decision, sampleOf(this.problem, rows), predictions);
  }

  /** Whether the run has such rows to be scored on. */
  has(rows: RowSet): boolean {
    return rows === 'outOfBag' ? this.heldOut === rows : sampleOf(this.problem, rows).rows.length > 0;
  }
}
