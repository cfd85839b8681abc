import { type PointCloud, samplePoints } from '../../core/describe/points';
import { tellingColumns } from '../../core/describe/telling-columns';
import { type ExperimentInput, experimentSchema } from '../../core/experiment';
import { parseSettings } from '../../core/parse-settings';
import { findColumn } from '../../core/table/names';
import type { Job } from '../job';

export interface PlotChoices {
  /** Every column, in the file's order. */
  names: string[];
  /** Up to four features worth plotting, the best first, and the target where there is only one. */
  suggested: string[];
}

export const dataChoices: Job<{ experiment: ExperimentInput }, PlotChoices> = async (input, { session, runner }) => {
  const experiment = parseSettings(experimentSchema, input.experiment);
  const problem = await session.problem(experiment, runner);
  const suggested = tellingColumns(problem, 4, experiment.seed).map(({ name }) => name);
  if (suggested.length === 1) suggested.push(problem.target.name);
  return { names: problem.table.columns.map(({ name }) => name), suggested };
};

/** A pair plot draws each point up to twelve times. */
const PLOTS = { pairs: { most: 500, withTest: false }, scatter: { most: 2000, withTest: true } };

export const dataPoints: Job<
  { experiment: ExperimentInput; columns: string[]; plot: keyof typeof PLOTS },
  PointCloud
> = async (input, { session, runner }) => {
  const experiment = parseSettings(experimentSchema, input.experiment);
  const problem = await session.problem(experiment, runner);
  const columns = input.columns.map((name) => findColumn(problem.table, name));
  return samplePoints(problem, columns, { ...PLOTS[input.plot], seed: experiment.seed });
};
