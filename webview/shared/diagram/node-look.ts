import type { Criterion } from '../../../src/core/criteria';
import type { NodeOutcome } from '../../../src/core/explain/nodes/node-outcome';
import type { VisibleNode } from '../../../src/core/explain/nodes/visible-tree';
import { classColor, rampColor } from '../colors';

type Range = [number, number];

/** The ranges that a regression tree's nodes share: colours span `means`, and bars span `bars`. */
export interface Scale {
  means: Range;
  bars: Range;
}

export function sharedScale(nodes: VisibleNode[]): Scale {
  const outcomes = nodes.flatMap(({ outcome }) => (outcome.kind === 'number' ? outcome : []));
  const range = (values: number[]): Range => [Math.min(...values), Math.max(...values)];
  return {
    means: range(outcomes.map(({ mean }) => mean)),
    bars: range(outcomes.flatMap(({ mean, spread }) => [mean - spread, mean + spread])),
  };
}

export const positionIn = ([from, to]: Range, value: number): number =>
  to > from ? (value - from) / (to - from) : 0.5;

export const predictionColor = (outcome: NodeOutcome, scale: Scale): string =>
  outcome.kind === 'number'
    ? rampColor(positionIn(scale.means, outcome.mean))
    : classColor(outcome.predicted, outcome.counts.length);

interface ClassPart {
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
  'absolute-error': 'MAE',
  poisson: 'deviance',
};
