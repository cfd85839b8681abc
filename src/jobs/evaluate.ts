import {
  evaluateClasses,
  evaluateRegression,
  type ClassEvaluation,
  type RegressionEvaluation,
} from '../core/evaluate/evaluation';
import type { RowSet, Run } from '../core/evaluate/run';
import type { ExperimentInput } from '../core/experiment';
import type { Job } from './job';

export type EvaluateResult = (ClassEvaluation | RegressionEvaluation) & {
  rowSet: RowSet;
  /** The sets of rows that this model can be scored on, the most honest first. */
  rowSets: RowSet[];
};

function rowSetsOf({ problem, settings }: Run): RowSet[] {
  const sets: RowSet[] = [];
  if (problem.test.rows.length > 0) sets.push('test');
  if (settings.kind === 'forest' && settings.bootstrap) sets.push('outOfBag');
  return [...sets, 'train'];
}

/** Scores the wanted set of rows where the model has it, else the most honest one. */
export const evaluate: Job<{ experiment: ExperimentInput; rowSet?: RowSet }, EvaluateResult> = async (
  input,
  { session, runner },
) => {
  const run = await session.run(input.experiment, runner);
  const { problem, decision } = run;
  const rowSets = rowSetsOf(run);
  const rowSet = rowSets.find((set) => set === input.rowSet) ?? rowSets[0];
  const { y, rows } = rowSet === 'test' ? problem.test : problem.train;
  const scored = { target: problem.target, decision, y, predictions: await run.predictions(rowSet, runner) };
  const evaluation =
    problem.target.task === 'regression'
      ? evaluateRegression(scored, rows, run.experiment.seed)
      : evaluateClasses(scored);
  return { ...evaluation, rowSet, rowSets };
};
