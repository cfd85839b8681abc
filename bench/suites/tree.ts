import { compareFits } from '../compare-fits';
import { scikitLearn } from '../contestants';
import type { Suite } from '../suite';

export const tree: Suite = (options) => {
  const table = compareFits([scikitLearn], options, ({ features }) => ({
    model: 'tree',
    trees: 1,
    maxFeatures: features.length,
    // scikit-learn cannot spread one tree over threads.
    threads: 1,
  }));
  return `## One exact, fully grown tree, on one thread\n\n${table}`;
};
