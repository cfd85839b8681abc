import { plural } from '../../src/core/words';
import { compareFits } from '../compare-fits';
import { oneDal, ranger, scikitLearn } from '../contestants';
import { treesFor } from '../data';
import type { Suite } from '../suite';

export const forest: Suite = (options) => {
  const { trees, threads } = options;
  const table = compareFits([scikitLearn, oneDal, ranger], options, (data) => ({
    model: 'forest',
    trees: treesFor(data, options),
    maxFeatures: data.maxFeatures,
    threads,
  }));
  return `## A forest of ${plural(trees, 'fully grown tree')}\n\n${table}`;
};
