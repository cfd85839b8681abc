import type { Experiment } from '../experiment';
import { experimentKey } from '../experiment-file';
import { branchKey } from '../learn/random';
import { untuned } from './settings';

/** These judge probabilities, so no threshold changes them. */
const THRESHOLD_FREE = ['auc', 'brier', 'log-loss'];

/** A digest of the settings that a search's scores rest on: all that it did not set itself. */
export function tuningBasis(experiment: Experiment, metric: string): number {
  const threshold = THRESHOLD_FREE.includes(metric) ? undefined : experiment.threshold;
  const text = experimentKey({ ...untuned(experiment), threshold });
  return text.split('').reduce((key, character) => branchKey(key, character.charCodeAt(0)), 0) >>> 0;
}
