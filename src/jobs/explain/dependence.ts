import type { ExperimentInput } from '../../core/experiment';
import { type Dependence, partialDependence } from '../../core/explain/regions/dependence';
import type { Job } from '../job';

/** `output` is the index of the class whose individual curves are wanted, and 0 for a number. */
export const dependence: Job<{ experiment: ExperimentInput; column: string; output: number }, Dependence> = async (
  { experiment, column, output },
  { session, runner },
) => partialDependence(await session.run(experiment, runner), column, output, runner);
