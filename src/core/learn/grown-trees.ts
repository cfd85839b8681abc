import type { Bags } from '../model/bags';
import type { Ensemble, Predictions } from '../model/ensemble';
import type { ModelSettings } from '../model/model';

/** Trees as grown. A single tree is a forest of one. */
export interface Forest extends Ensemble {
  bags: Bags;
  /** The total number of leaves when the trees are cut at each depth, from 0 to the greatest. */
  leavesAtDepth: number[];
  /** Set if the fit held rows out itself: their predictions, their mean loss by round, and the number of folds. */
  heldOut?: { predictions: Predictions; losses: number[]; folds: number };
}

export interface TreesSoFar {
  /** `settings.trees` is the number of trees, or boosting rounds, finished so far. */
  settings: ModelSettings;
  forest: () => Forest;
}
