import { baseline } from '../../core/evaluate/baseline';
import {
  type ClassEvaluation,
  evaluateClasses,
  evaluateRegression,
  type RegressionEvaluation,
} from '../../core/evaluate/evaluation';
import { computeMetrics, type Metrics } from '../../core/evaluate/metrics';
import type { RepeatedScores, RowSet } from '../../core/evaluate/row-sets';
import { MOST_HONEST_FIRST } from '../../core/evaluate/score-words';
import { hasLeak, SUSPECT, type Verdict } from '../../core/evaluate/verdict';
import type { ExperimentInput } from '../../core/experiment';
import type { Runner } from '../../core/parallel';
import { sampleOf } from '../../core/train/fit';
import type { Run } from '../../core/train/run';
import { repeatedOn, scoredOn, scoredSets } from '../../core/train/scored-rows';
import type { Job } from '../job';
import { verdictOn } from './verdict';

export interface ScoreColumn {
  rowSet: RowSet;
  /** Null in a partial result, while the folds run. */
  metrics: Metrics | null;
}

export type EvaluateResult = (ClassEvaluation | RegressionEvaluation) & {
  /** The rows that the curves, the matrix and `metrics` are from. */
  rowSet: RowSet;
  /** The row sets that this model can be scored on, in the order of `MOST_HONEST_FIRST`. */
  rowSets: RowSet[];
  /** The same sets side by side, training rows first. */
  comparison: ScoreColumn[];
  baseline: { rowSet: 'test' | 'train'; metrics: Metrics };
  repeated?: RepeatedScores | null;
  /** Null in a partial result, and where no training row can be held out. */
  verdict: Verdict | null;
};

export async function evaluationOn(run: Run, rowSet: RowSet, runner: Runner) {
  const scored = await scoredOn(run, rowSet, runner);
  return scored.target.task === 'regression'
    ? evaluateRegression(scored, sampleOf(run.problem, rowSet).rows, run.experiment.seed)
    : evaluateClasses(scored);
}

/** Evaluates `rowSet` in detail, or the first of `rowSets` if the model lacks it. Cross-validation comes last. */
export const evaluate: Job<{ experiment: ExperimentInput; rowSet?: RowSet }, EvaluateResult> = async (
  input,
  { session, runner, partial },
) => {
  const run = await session.run(input.experiment, runner);
  const { problem } = run;
  const sets = scoredSets(run);
  const rowSets = MOST_HONEST_FIRST.filter((set) => sets.includes(set));
  const rowSet = rowSets.find((set) => set === input.rowSet) ?? rowSets[0];
  const evaluation = await evaluationOn(run, rowSet, runner);

  const known = new Map<RowSet, Metrics>([[rowSet, evaluation.metrics]]);
  const score = async (set: RowSet) =>
    known.has(set) || known.set(set, computeMetrics(await scoredOn(run, set, runner)));
  const guessed = run.has('test') ? 'test' : 'train';
  const guess = computeMetrics(baseline(problem, sampleOf(problem, guessed)));
  const repeated = await repeatedOn(run, runner);
  const result = (verdict: Verdict | null): EvaluateResult => ({
    ...evaluation,
    rowSet,
    rowSets,
    comparison: rowSets.toReversed().map((set) => ({ rowSet: set, metrics: known.get(set) ?? null })),
    baseline: { rowSet: guessed, metrics: guess },
    repeated,
    verdict,
  });

  for (const set of sets) if (set !== 'crossValidated') await score(set);
  if (sets.includes('crossValidated')) {
    partial(result(hasLeak(problem.notices) ? SUSPECT : null));
    await score('crossValidated');
  }
  return result(await verdictOn(run, runner));
};
