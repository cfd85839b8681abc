import type { Fix } from '../notice';
import { formatCount } from '../numbers';

/** The size of the sample that is offered for a large file. */
export const OFFERED_SAMPLE = 100_000;

export const sampleFix = (sample = OFFERED_SAMPLE): Fix => ({
  label: `Use a random sample of ${formatCount(sample)} rows`,
  patch: { sample },
});
