import { type ColumnPage, type ColumnQuery, describeColumns } from '../../core/describe/columns';
import type { ExperimentInput } from '../../core/experiment';
import type { Job } from '../job';

export const dataColumns: Job<{ experiment: ExperimentInput } & ColumnQuery, ColumnPage> = async (
  { experiment, ...query },
  { session, runner },
) => describeColumns(await session.problem(experiment, runner), query);
