import type { RowSet } from '../evaluate/row-sets';
import type { Experiment } from '../experiment';
import type { Draft } from '../learn/fit-request';
import type { Forest } from '../learn/grown-trees';
import type { PilotChoice } from '../learn/forest/pilot';
import type { Rounds } from '../learn/learner';
import { LEARNERS } from '../learn/learners';
import { decisionFor, preparationFor, resolveSettings } from '../learn/settings';
import { Memo } from '../memo';
import type { Predictions } from '../model/ensemble';
import type { ModelSettings } from '../model/model';
import { predictStages } from '../model/predict/predict';
import { type Stage, stageBatches } from '../model/predict/staged-vote';
import type { Costing } from '../model/prune';
import type { Runner } from '../parallel';
import type { Feature } from '../prepare/features/features';
import { prepareRows } from '../prepare/features/training-rows';
import type { Problem, Sample } from '../prepare/problem';
import { outOfFoldPredictions } from './cross-validation';
import { chooseDepth, depthPlan, depthStages, depthsUpTo } from './depth-choice';

export const sampleOf = (problem: Problem, rows: RowSet): Sample => (rows === 'test' ? problem.test : problem.train);

/** The trees grown for a problem, with cached predictions. Any shallower model is these trees cut short. */
export class Fit {
  private readonly choice = new Memo<number>(1);
  private readonly single = new Memo<Predictions>(6);
  private readonly paired = new Memo<Predictions[]>(2);
  private readonly allDepths = new Memo<Predictions[]>(3);
  /** Predictions at each of `depthsUpTo(this.depth)`, once they are finished. */
  private readonly byDepth = new Map<RowSet, Predictions[] | undefined>();

  private constructor(
    private readonly experiment: Experiment,
    readonly problem: Problem,
    readonly features: Feature[],
    readonly settings: ModelSettings,
    readonly forest: Forest,
    readonly pilot: PilotChoice,
    readonly rounds?: Rounds,
  ) {}

  static async grow(
    experiment: Experiment,
    problem: Problem,
    runner: Runner,
    onDraft?: (draft: Draft) => void,
  ): Promise<Fit> {
    const plain = resolveSettings(experiment, problem);
    const preparation = preparationFor(experiment, problem);
    const prepared = await prepareRows(problem.train, problem.target.classes.length, preparation, runner);
    const {
      chosen: pilot,
      forest,
      rounds,
    } = await LEARNERS[plain.kind].fit(
      { experiment, problem, settings: plain, preparation, prepared, onDraft },
      runner,
    );
    const settings = { ...plain, ...pilot };
    return new Fit(experiment, problem, prepared.features, settings, forest, pilot, rounds);
  }

  static ofDraft(experiment: Experiment, problem: Problem, { features, settings, forest }: Draft): Fit {
    return new Fit(experiment, problem, features, settings, forest(), {});
  }

  /** This fit cut to `trees` rounds, up to `rounds.grown`. A fit that is not boosted is returned unchanged. */
  async atRounds(trees: number | undefined, runner: Runner): Promise<Fit> {
    const { experiment, problem, features, settings, pilot, rounds } = this;
    if (!rounds || trees === undefined || trees === experiment.trees) return this;
    const forest = await rounds.forestAt(trees, runner);
    const chosen = { ...pilot };
    delete chosen.trees;
    return new Fit({ ...experiment, trees }, problem, features, { ...settings, trees }, forest, chosen, rounds);
  }

  /** The same trees and predictions, for a problem that differs only in the names of its classes. */
  relabelled(problem: Problem): Fit {
    if (problem === this.problem) return this;
    const { experiment, features, settings, forest, pilot } = this;
    return Object.assign(new Fit(experiment, problem, features, settings, forest, pilot), this, { problem });
  }

  /** The depth of the deepest tree. */
  get depth(): number {
    return this.forest.leavesAtDepth.length - 1;
  }

  get costing(): Costing {
    const { target, train } = this.problem;
    const { classWeights } = decisionFor(target, train, this.settings, undefined);
    return { criterion: this.settings.criterion, classCount: target.classes.length, classWeights };
  }

  get hasChosenDepth(): boolean {
    return this.choice.has('depth');
  }

  /** The depth with the lowest cross-validated loss. */
  chooseDepth(runner: Runner): Promise<number> {
    return this.choice.get('depth', runner, async () => {
      const { depth, heldOut } = await chooseDepth(this.experiment, this.problem, this.settings, this.depth, runner);
      this.byDepth.set('crossValidated', heldOut);
      return depth;
    });
  }

  /** Predictions of the trees cut at `depth`, which may be Infinity. */
  async predictions(rows: RowSet, depth: number, runner: Runner): Promise<Predictions> {
    // A fold's tree may be deeper than any of these.
    const cut = rows === 'crossValidated' ? depth : Math.min(depth, this.depth);
    const known = this.byDepth.get(rows)?.[depthsUpTo(this.depth).indexOf(cut)];
    if (known) return known;
    if (rows === 'crossValidated') {
      if (this.forest.heldOut) return this.forest.heldOut.predictions;
      return this.single.get([rows, depth], runner, () =>
        outOfFoldPredictions(this.experiment, this.problem, depthPlan(this.settings, [depth]), runner),
      );
    }
    const stages = depthStages([cut], this.settings);
    // One pass over the training rows gives both the training and the out-of-bag predictions.
    if ((rows === 'train' && this.settings.bootstrap) || (rows === 'outOfBag' && this.paired.has(cut))) {
      const both = [...stages, { ...stages[0], isCompulsory: true }];
      const [outOfBag, train] = await this.paired.get(cut, runner, () => this.predict('outOfBag', both, runner));
      return rows === 'train' ? train : outOfBag;
    }
    return this.single.get([rows, cut], runner, async () => (await this.predict(rows, stages, runner))[0]);
  }

  /** Applies `use` to the predictions at each depth, which are made in as few passes as memory allows. */
  async mapDepths<Result>(
    rows: Exclude<RowSet, 'crossValidated'>,
    depths: number[],
    use: (predictions: Predictions) => Result,
    runner: Runner,
  ): Promise<Result[]> {
    const batches = this.batchesOf(rows, depths);
    // These are cached, so every later step of the depth slider is instant.
    if (batches.length === 1 && String(depths) === String(depthsUpTo(this.depth)))
      return (await this.predictAllDepths(rows, runner)).map(use);
    const results: Result[] = [];
    for (const batch of batches) results.push(...(await this.predict(rows, batch, runner)).map(use));
    return results;
  }

  /** Makes the predictions at every depth ready, if they fit in memory together. */
  async prepareDepths(rows: Exclude<RowSet, 'crossValidated'>, runner: Runner): Promise<void> {
    if (this.batchesOf(rows, depthsUpTo(this.depth)).length === 1) await this.predictAllDepths(rows, runner);
  }

  private batchesOf(rows: RowSet, depths: number[]): Stage[][] {
    const { problem, settings } = this;
    const rowCount = sampleOf(problem, rows).rows.length;
    return stageBatches(depthStages(depths, settings), rowCount, problem.target.classes.length);
  }

  private predictAllDepths(rows: RowSet, runner: Runner): Promise<Predictions[]> {
    return this.allDepths.get(rows, runner, async () => {
      const predictions = await this.predict(rows, depthStages(depthsUpTo(this.depth), this.settings), runner);
      this.byDepth.set(rows, predictions);
      return predictions;
    });
  }

  predict(rowSet: RowSet, stages: Stage[], runner: Runner): Promise<Predictions[]> {
    const { features, forest, problem } = this;
    const { columns, rows } = sampleOf(problem, rowSet);
    const bags = rowSet === 'outOfBag' ? forest.bags : null;
    return predictStages(
      {
        features,
        trees: forest.trees,
        combination: forest.combination,
        classCount: problem.target.classes.length,
        costing: this.costing,
        columns,
        rows,
        stages,
        bags,
      },
      runner,
    );
  }
}
