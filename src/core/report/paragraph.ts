import { dataSentences } from './data-sentences';
import type { Facts } from './facts';
import { modelSentences } from './model-sentences';
import { resultSentences } from './result-sentences';

/** Methods and results, for a paper. */
export const reportParagraph = (facts: Facts): string =>
  [...dataSentences(facts), ...modelSentences(facts), ...resultSentences(facts)].join(' ');
