import {
  evaluateClasses,
  evaluateRegression,
  type ClassEvaluation,
  type RegressionEvaluation,
} from '../core/evaluate/evaluation';
import { type RowSet, sampleOf } from '../core/evaluate/fit';
import type { ExperimentInput } from '../core/experiment';
import type { Job } from './job';

export type EvaluateResult = (ClassEvaluation | RegressionEvaluation) & {
  rowSet: RowSet;
  /** The sets of rows that this model can be scored on, the most honest first. */
  rowSets: RowSet[];
};

const MOST_HONEST_FIRST: RowSet[] = ['test', 'outOfBag', 'train'];

/** Scores the wanted set of rows where the model has it, else the most honest one. */
export const evaluate: Job<{ experiment: ExperimentInput; rowSet?: RowSet }, EvaluateResult> = async (
  input,
  { session, runner },
) => {
  const run = await session.run(input.experiment, runner);
  const rowSets = MOST_HONEST_FIRST.filter((set) => run.has(set));
  const rowSet = rowSets.find((set) => set === input.rowSet) ?? rowSets[0];
  const scored = run.scored(rowSet, await run.predictions(rowSet, runner));
  const evaluation =
    scored.target.task === 'regression'
      ? evaluateRegression(scored, sampleOf(run.problem, rowSet).rows, run.experiment.seed)
      : evaluateClasses(scored);
  return { ...evaluation, rowSet, rowSets };
};
