import type { Model } from '../../model/model';
import { formatShare } from '../../numbers';
import type { Target } from '../../prepare/target/target';
import { classInWords, listOf } from '../../words';
import { sourcesOf, sumByColumn } from '../columns';
import { perUnit } from '../nodes/outcome-words';
import { featureInWords } from '../questions/parts';
import { type Direction, directionOf } from './direction';
import { MainSplits } from './main-splits';

const MOST = { columns: 3, parts: 2, words: 5 };
/** A column or part is mentioned only if its gain exceeds this share of the largest gain. */
const LEAST_SHARE = 0.1;

/** Up to `most` of the indices whose gain is worth mentioning, largest first. */
function leading(indices: number[], gains: ArrayLike<number>, most: number): number[] {
  const sorted = indices.toSorted((a, b) => gains[b] - gains[a]).slice(0, most);
  return sorted.filter((index) => gains[index] > LEAST_SHARE * gains[sorted[0]]);
}

function inWords(target: Target, output: number, { high, low }: Direction): string {
  const { name, classes, positive } = target;
  const subject =
    classes.length === 0
      ? `Predicted ${name}${perUnit(target)}`
      : `The chance of ${classInWords(name, classes[positive ?? output])}`;
  const clauses = [high && `higher where ${high}`, low && `lower where ${low}`];
  return `${subject} is ${clauses.filter(Boolean).join(', and ')}.`;
}

/** Which columns a model of many trees relies on most, and which way each moves its prediction. It needs no data. */
export function leaderSentences(
  model: Pick<Model, 'trees' | 'combination' | 'features' | 'target'>,
  maxDepth = Infinity,
): string[] {
  const { features, target } = model;
  const main = new MainSplits(model, maxDepth);
  const sources = sourcesOf(features);
  const gains = features.map((_, feature) => main.gainOf(feature));
  const totals = sumByColumn(sources, gains);
  const leaders = leading([...totals.keys()], totals, MOST.columns);
  if (leaders.length === 0) return [];

  // With two classes, a tree's value refers to the second, so it is negated if the first is positive.
  const sign = target.positive === 0 ? -1 : 1;
  const directionAt = (feature: number, output: number) =>
    directionOf(features[feature], main.splits.get(feature) ?? [], (values) =>
      main.dependence(feature, values, output).map((height) => sign * height),
    );
  const ofFeature = (feature: number) => {
    const direction = directionAt(feature, main.outputOf(feature));
    return direction
      ? inWords(target, main.outputOf(feature), direction)
      : `The effect of ${featureInWords(features[feature])} depends on the other columns.`;
  };
  const ofWords = (column: number, words: number[]) => {
    const output = main.outputOf(words[0]);
    const directions = words.map((word) => directionAt(word, output));
    const side = (end: keyof Direction) => {
      const found = words.flatMap((word, at) => {
        const { part } = features[word];
        return part?.kind === 'word' && directions[at]?.[end] === features[word].name ? `'${part.word}'` : [];
      });
      return found.length > 0 ? `${features[column].name} contains ${listOf(found, 'or')}` : undefined;
    };
    const [high, low] = [side('high'), side('low')];
    return (high ?? low) ? [inWords(target, output, { high, low })] : [];
  };
  const ofColumn = (column: number) => {
    const parts = sources.partsOf[column];
    if (parts.length === 0) return [ofFeature(column)];
    const isWord = (part: number) => features[part].part?.kind === 'word';
    const words = leading(parts.filter(isWord), gains, MOST.words);
    const others = leading(parts, gains, MOST.parts).filter((part) => !isWord(part));
    return [...(words.length > 0 ? ofWords(column, words) : []), ...others.map(ofFeature)];
  };

  const whole = totals.reduce((sum, total) => sum + total);
  const shares = leaders.map(
    (column, at) =>
      `${features[column].name} (${formatShare(totals[column], whole)}${at === 0 ? ' of what its main splits explain' : ''})`,
  );
  return [sources.count > 1 ? `The model relies most on ${listOf(shares)}.` : [], ...leaders.map(ofColumn)].flat();
}
