import { isFractional, leastOf, regularValues } from '../../../src/core/train/tune/grid';
import type { Axis, TunedValue } from '../../../src/core/train/tune/settings';

export interface Range {
  used: boolean;
  from: number;
  to: number;
  levels: number;
  /** Non-numeric values: criteria, or an unlimited depth. */
  words: TunedValue[];
}

/** What a search would try for a setting, and the largest value that it would accept, if there is one. */
export type LimitedAxis = Axis & { most?: number };

/** A rate of 0 learns nothing. */
const LEAST_LEARNING_RATE = 0.0001;

/** A row of the user's grid: their edits over the range that suits the data, within what a search accepts. */
export function gridRange({ name, values, most }: LimitedAxis, edits: Partial<Range>) {
  const numbers = values.filter((value) => typeof value === 'number').filter((value) => value > 0);
  const words = values.filter((value) => typeof value !== 'number');
  const range: Range = { used: true, from: numbers[0] ?? 0, to: numbers.at(-1) ?? 0, levels: 5, words, ...edits };
  const min = name === 'learningRate' ? LEAST_LEARNING_RATE : leastOf(name);
  // Saved edits may date from other data, so they are clamped to the current limits.
  const within = (value: number) => Math.max(min, Math.min(most ?? Infinity, value));
  const [from, to] = [range.from, range.to].map(within);
  const steps = name === 'criterion' ? [] : regularValues(name, from, to, range.levels);
  const rules = { min, max: most, step: isFractional(name) ? ('any' as const) : 1 };
  return { ...range, name, from, to, rules, values: [...steps, ...range.words] };
}
