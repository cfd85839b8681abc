import type { Experiment } from '../src/core/experiment';
import { useJob } from './shared/use-job';

/** Shows nothing; has the model's scores at every depth worked out ahead of the slider. */
export function DepthPreparation({ experiment }: { experiment: Experiment }) {
  useJob('prepareDepths', { experiment });
  return null;
}
