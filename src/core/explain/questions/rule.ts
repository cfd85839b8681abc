import type { MeanPart, Part } from '../../table/part';
import { exampleLevels, featureInWords, formatLevelMean, meanClause, wordClause } from './parts';
import type { Tree } from '../../model/tree';
import { isOrdered } from '../../table/table';
import { type Condition, conditionsOf } from './conditions';
import { categorySides, type Inputs, levelsOf, orderedSides, type Step } from './question';
import { gapAround } from './threshold';

/** The questions on the way to a node, merged into one clause for each column, in the order first asked. */
export function ruleOf(inputs: Inputs, tree: Tree, trail: readonly Step[]): string[] {
  return conditionsOf(inputs.features, tree, trail).map((condition) => {
    const { index, missingArrives } = condition;
    const { hasMissing, fill, part } = inputs.features[index];
    const name = featureInWords(inputs.features[index]);
    if (part?.kind === 'mean') return meanRule(part, condition);
    const values = presentValues(inputs, condition);
    if (values === null) return `${name} is missing`;
    const mayLack = hasMissing || (fill !== null && inputs.columns[index].missing > 0);
    const isWord = part?.kind === 'word' && values !== 'not missing';
    const clause = isWord ? wordClause(part, condition.arrives(1)) : `${name} is ${values}`;
    return `${clause}${mayLack && missingArrives ? ', or is missing' : ''}`;
  });
}

function meanRule(part: Part & MeanPart, { arrives, from, to }: Condition): string {
  const [low, high] = [from, to].map((limit) => (Number.isFinite(limit) ? formatLevelMean(part, limit) : null));
  const height = low && high ? `between ${low} and ${high}` : low ? `high (above ${low})` : `low (at most ${high})`;
  return meanClause(part, height, exampleLevels(part, arrives, low !== null));
}

/** Which values pass all the steps on one feature, in words that follow "is". Null if none does. */
function presentValues({ features, columns }: Inputs, { index, arrives, from, to }: Condition): string | null {
  const feature = features[index];
  const column = columns[index];
  const predicate = ({ words }: { words: string }) => words.slice(`${featureInWords(feature)} is `.length);
  if (feature.type === 'category') {
    const inside = levelsOf(feature).filter(arrives);
    const outside = levelsOf(feature).filter((level) => !arrives(level));
    if (inside.length === 0) return null;
    return outside.length === 0 ? 'not missing' : predicate(categorySides(feature, inside, outside).answers[0]);
  }
  if (from >= to || !isOrdered(column)) return null;
  const bound = (threshold: number, side: number) =>
    Number.isFinite(threshold)
      ? [predicate(orderedSides(feature, threshold, gapAround(column, threshold)).answers[side])]
      : [];
  return [...bound(from, 1), ...bound(to, 0)].join(' and ') || 'not missing';
}
