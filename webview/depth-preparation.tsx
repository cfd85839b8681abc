import type { Experiment } from '../src/core/experiment';
import { useJob } from './shared/use-job';

/** Renders nothing. It precomputes the scores at every depth, so that the slider responds at once. */
export function DepthPreparation({ experiment }: { experiment: Experiment }) {
  useJob('prepareDepths', { experiment });
  return null;
}
