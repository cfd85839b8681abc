import type { Run } from '../../core/train/run';
import type { ExperimentInput } from '../../core/experiment';
import { checkClassIndex } from '../../core/explain/shap/reasons';
import { type ShapOutput, ShapSample, type ShapSummary } from '../../core/explain/shap/shap-summary';
import { memoPer } from '../../core/memo';
import type { Job } from '../job';

interface ShapInput {
  experiment: ExperimentInput;
  output: ShapOutput;
  /** No new batch starts once the sample has taken this long, including the time of earlier requests. */
  seconds: number;
  /** A column whose parts are wanted instead of the columns. */
  opened?: string;
}

const FIRST_ROWS = 2;
/** Batches lengthen from `first` to `later`, so that the chart appears soon but is not redrawn often. */
const BATCH_SECONDS = { first: 0.3, later: 1.5 };

const known = memoPer<Run, { sample: ShapSample; spent: number }>(4);

/** Sends partial results as the sample grows. The sample is cached with its run, so another request resumes it. */
export const shapSummary: Job<ShapInput, ShapSummary> = async (
  { experiment, output, seconds, opened },
  { session, runner, partial },
) => {
  const run = await session.run(experiment, runner);
  if (output !== 'all') checkClassIndex(run.problem.target, output);
  const state = await known(run).get(output, runner, () => ({ sample: new ShapSample(run, output), spent: 0 }));
  const { sample } = state;
  while (sample.count === 0 || (sample.count < sample.mostRows && state.spent < seconds)) {
    if (state.spent > BATCH_SECONDS.first / 2) partial(sample.summary(opened));
    const batchSeconds = Math.min(Math.max(BATCH_SECONDS.first, state.spent), BATCH_SECONDS.later);
    const rows = sample.count === 0 ? FIRST_ROWS : Math.ceil((batchSeconds * sample.count) / state.spent);
    const start = performance.now();
    await sample.grow(rows, runner);
    state.spent += (performance.now() - start) / 1000;
  }
  return sample.summary(opened);
};
