import type { Bags } from '../model/bags';
import type { Ensemble, Predictions } from '../model/ensemble';
import type { ModelSettings } from '../model/model';

/** Trees as grown. A single tree is a forest of one. */
export interface Forest extends Ensemble {
  bags: Bags;
  /** The leaves that all trees together have when cut at each depth, from 0 to that of the deepest. */
  leavesAtDepth: number[];
  /** Where the fit itself held rows out: their predictions, their mean loss after each round, and in how many folds. */
  heldOut?: { predictions: Predictions; losses: number[]; folds: number };
}

export interface TreesSoFar {
  /** `trees` counts those that are there, or their rounds. */
  settings: ModelSettings;
  forest: () => Forest;
}
