import type { ExperimentInput } from '../../core/experiment';
import { MODEL_KINDS } from '../../core/kinds';
import { bestOf, type Contender, scoreKinds } from '../../core/train/best-kind';
import type { KindComparison } from '../../core/report/kind-comparison';
import type { Job } from '../job';

/** Trains each kind of model in place of the experiment's own, and compares them without a look at the test rows. */
export const findBest: Job<{ experiment: ExperimentInput }, KindComparison> = async (
  { experiment },
  { session, runner, partial },
) => {
  const done: (Contender & { seconds: number })[] = [];
  const comparison = (): KindComparison => {
    const scores = scoreKinds(done);
    const kinds = scores.kinds.map((row, index) => {
      const { run, seconds } = done[index];
      return { ...row, trees: run.settings.trees, leaves: run.leaves, seconds };
    });
    return { ...scores, kinds, best: null };
  };
  // The file is read first, so that reading does not count towards the first model's time.
  await session.problem({ ...experiment, model: MODEL_KINDS[0] }, runner);
  for (const model of MODEL_KINDS) {
    if (done.length > 0) partial(comparison());
    const start = performance.now();
    // The session keeps all of them, so that opening one refits nothing.
    const run = await session.run({ ...experiment, model }, runner, MODEL_KINDS.length);
    const heldOut = await session.timed('fit', () => run.predictions(run.heldOut, runner));
    done.push({ run, heldOut, seconds: (performance.now() - start) / 1000 });
  }
  const all = comparison();
  return { ...all, best: bestOf(all.kinds).kind };
};
