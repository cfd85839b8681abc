import type { Criterion } from '../../src/core/learn/model';
import type { Outcome } from '../../src/core/explain/visible-tree';
import { classColor, valueColor } from '../colors';

export const predictionColor = (outcome: Outcome): string =>
  outcome.kind === 'number' ? valueColor : classColor(outcome.predicted, outcome.counts.length);

export interface ClassPart {
  index: number;
  count: number;
  color: string;
}

/** The classes that a node has rows of, in the classes' order. */
export const classParts = (counts: number[]): ClassPart[] =>
  counts.flatMap((count, index) => (count > 0 ? { index, count, color: classColor(index, counts.length) } : []));

export const largestFirst = (parts: ClassPart[]): ClassPart[] => parts.toSorted((a, b) => b.count - a.count);

export const impurityNames: Record<Criterion, string> = {
  gini: 'Gini',
  entropy: 'entropy',
  misclassification: 'error',
  'squared-error': 'MSE',
};
