import { compareFits } from '../compare-fits';
import { lightGbm, xgboost } from '../contestants';
import type { Suite } from '../suite';

export const boosted: Suite = (options) => {
  const plain = { model: 'boosted', trees: 100, learningRate: 0.1, maxLeaves: 31, minLeaf: 20 } as const;
  const table = compareFits([lightGbm, xgboost], options, ({ features }) => ({
    ...plain,
    maxFeatures: features.length,
    threads: options.threads,
  }));
  return `## One boosted model: 100 rounds of 31 leaves\n\n${table}`;
};
