import type { Experiment } from '../src/core/experiment';
import { useJob } from './use-job';

/** Shows nothing; has the model's scores at every depth worked out ahead of the slider. */
export function DepthPreparation({ experiment }: { experiment: Experiment }) {
  const { maxDepth, threshold, ...rest } = experiment;
  useJob('prepareDepths', { experiment: rest, isUsed: typeof maxDepth === 'number' });
  return null;
}
