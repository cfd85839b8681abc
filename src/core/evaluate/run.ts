import type { Experiment } from '../experiment';
import { cutTree } from '../learn/cut';
import type { Decision, Model, ModelSettings, Predictions } from '../learn/model';
import { decisionFor } from '../learn/settings';
import type { Tree } from '../learn/tree';
import type { Runner } from '../parallel';
import type { Feature } from '../prepare/features';
import type { Problem } from '../prepare/problem';
import { type Fit, type RowSet, sampleOf } from './fit';
import type { Scored } from './scored';

export type { RowSet };

/** One experiment, trained: a fit, seen at one depth and with one way of deciding. */
export class Run {
  readonly problem: Problem;
  readonly features: Feature[];
  readonly settings: ModelSettings;
  readonly decision: Decision;
  /** The most questions on any path. */
  readonly depth: number;
  private readonly cutTrees: Tree[] = [];

  private constructor(
    readonly experiment: Experiment,
    readonly fit: Fit,
    maxDepth: number | null,
  ) {
    this.problem = fit.problem;
    this.features = fit.features;
    this.settings = { ...fit.settings, maxDepth };
    this.decision = decisionFor(fit.problem.target, fit.problem.train.y, fit.settings, experiment.threshold);
    this.depth = Math.min(maxDepth ?? Infinity, fit.depth);
  }

  static async of(experiment: Experiment, fit: Fit, runner: Runner): Promise<Run> {
    const { maxDepth, model } = experiment;
    if (typeof maxDepth === 'number') return new Run(experiment, fit, maxDepth);
    return new Run(experiment, fit, maxDepth === 'auto' && model === 'tree' ? await fit.chooseDepth(runner) : null);
  }

  /** One tree, cut to the experiment's depth. */
  tree(index: number): Tree {
    const grown = this.fit.forest.trees[index];
    if (grown.depth <= this.depth) return grown;
    return (this.cutTrees[index] ??= cutTree(
      grown,
      this.features,
      this.problem.target.classes.length,
      (_, depth) => depth >= this.depth,
    ));
  }

  /** Every tree, cut to the experiment's depth, which copies those that are deeper. */
  model(): Model {
    const { problem, features, settings, decision } = this;
    return {
      target: problem.target,
      features,
      settings,
      decision,
      trees: this.fit.forest.trees.map((_, index) => this.tree(index)),
    };
  }

  /** Aligned with problem.test for 'test', else with problem.train. 'outOfBag' needs settings.bootstrap. */
  predictions(rows: RowSet, runner: Runner): Promise<Predictions> {
    return this.fit.predictions(rows, this.depth, runner);
  }

  /** Predictions beside the truth, ready to be scored. */
  scored(rows: RowSet, predictions: Predictions): Scored {
    return { target: this.problem.target, decision: this.decision, y: sampleOf(this.problem, rows).y, predictions };
  }

  /** Whether the run has such rows to be scored on. */
  has(rows: RowSet): boolean {
    return rows === 'outOfBag' ? this.settings.bootstrap : sampleOf(this.problem, rows).rows.length > 0;
  }
}
