import type { Link } from '../../model/ensemble';

/** For each link, the name of the scale on which SHAP values add up, and how that scale relates to the prediction. */
const LINK_WORDS: Record<Exclude<Link, 'identity'>, { name: string; column: string; note: string }> = {
  log: {
    name: 'logarithm',
    column: 'log_prediction',
    note: 'The values add up to the natural logarithm of the prediction, so +0.1 multiplies it by about 1.1.',
  },
  logit: {
    name: 'log-odds',
    column: 'log_odds',
    note: 'The values add up to log-odds, not to a probability: 0 is 50%, and +0.7 about doubles the odds.',
  },
  softmax: {
    name: 'log-scale score',
    column: 'score',
    note: "The values add up to the class's score, not to a probability: the probabilities are the softmax of all classes' scores.",
  },
};

export const linkWords = (link: Link) => (link === 'identity' ? null : LINK_WORDS[link]);
