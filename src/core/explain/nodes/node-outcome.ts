import type { Clocked } from '../../cells/clock';

export type Outcome =
  | { kind: 'classes'; counts: number[]; predicted: number }
  /** `spread` is the standard deviation. */
  | ({ kind: 'number'; mean: number; spread: number } & Clocked);
