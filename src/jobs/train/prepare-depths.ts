import type { ExperimentInput } from '../../core/experiment';
import { outputsPerRow } from '../../core/model/ensemble';
import type { Runner } from '../../core/parallel';
import { scoredSets } from '../../core/train/scored-rows';
import type { Job } from '../job';

/** Limits per depth on predicting ahead of time. They come to a few seconds and a few hundred megabytes in all. */
const MOST_UNASKED = { votes: 3e7, outputs: 3e5 };

/**
 * Predicts at every depth whenever the threads have nothing else to do, so that no step of the depth slider has to.
 * A large model waits until the slider has set a depth.
 */
export const prepareDepths: Job<{ experiment: ExperimentInput }, null> = async (
  { experiment },
  { session, runner },
) => {
  const run = await session.run(experiment, runner);
  if (run.fit.rounds) return null;
  const { train, target } = run.problem;
  const isLarge =
    train.rows.length * run.settings.trees > MOST_UNASKED.votes ||
    train.rows.length * outputsPerRow(target.classes.length) > MOST_UNASKED.outputs;
  if (isLarge && typeof experiment.maxDepth !== 'number') return null;
  const idle: Runner = {
    ...runner,
    map: (task, input, items, options) =>
      runner.map(task, input, items, { ...options, label: undefined, whenIdle: true }),
  };
  const sets = scoredSets(run);
  // This is the order in which a sweep needs them.
  for (const rows of ['outOfBag', 'test', 'train'] as const) {
    if (sets.includes(rows)) await run.fit.prepareDepths(rows, idle);
  }
  return null;
};
