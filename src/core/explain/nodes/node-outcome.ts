import type { Notated } from '../../numbers';

export type NodeOutcome =
  /** `held` are the probabilities, where a monotonic constraint keeps them from the shares of the counts. */
  | { kind: 'classes'; counts: number[]; predicted: number; held?: number[] }
  /** `mean` is what the node predicts, and `spread` the root mean squared error of that. A boosted node `adds` it. */
  | ({ kind: 'number'; mean: number; spread: number; isMedian?: boolean; adds?: boolean } & Notated);
