import type { Notated } from '../../numbers';

export type NodeOutcome =
  | { kind: 'classes'; counts: number[]; predicted: number }
  /** `spread` is the standard deviation. */
  | ({ kind: 'number'; mean: number; spread: number } & Notated);
