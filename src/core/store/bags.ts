import type { Bags } from '../learn/forest';
import type { ModelSettings } from '../learn/model';
import { branchKey, Draws } from '../learn/random';
import { shared } from '../shared-arrays';

const BOOTSTRAP_BRANCH = 2;

/** The bags of a saved bootstrap forest, drawn again from its seed. Saved files rely on exactly these draws. */
export function redrawBags({ seed, trees }: ModelSettings, trainingRows: number): Bags {
  const wordsPerTree = Math.ceil(trainingRows / 32);
  const bits = shared(Int32Array, trees * wordsPerTree);
  const draws = new Draws();
  for (let tree = 0; tree < trees; tree++) {
    draws.restart(branchKey(branchKey(seed, tree), BOOTSTRAP_BRANCH));
    for (let i = 0; i < trainingRows; i++) {
      const row = draws.below(trainingRows);
      bits[tree * wordsPerTree + (row >> 5)] |= 1 << row;
    }
  }
  return { bits, wordsPerTree };
}
