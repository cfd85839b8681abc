import type { Notated } from '../../numbers';

export type NodeOutcome =
  /** `held` gives the probabilities if a monotonic constraint makes them differ from the shares of `counts`. */
  | { kind: 'classes'; counts: number[]; predicted: number; held?: number[] }
  /** `mean` is the node's prediction and `spread` its RMSE. `adds` marks a boosted node, whose `mean` is a step. */
  | ({ kind: 'number'; mean: number; spread: number; isMedian?: boolean; adds?: boolean } & Notated);
