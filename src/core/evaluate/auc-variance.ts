import { countClasses } from '../prepare/count-classes';
import { ScoreLadder } from './score-ladder';
import { countingWeights, sortedOwnScores, type Scored } from './scored';

/**
 * DeLong's variance of the AUC, from each row's share of correctly ranked pairs and the variance of those shares within
 * each class. Summing a row's shares over the pairs of classes extends it to Hand and Till's multiclass AUC. Null if
 * fewer than two classes occur, or if a class has only one row.
 */
export function aucVariance(scored: Scored): number | null {
  const { target, y, predictions } = scored;
  const width = target.classes.length;
  const ownScores = sortedOwnScores(scored);
  const weights = countingWeights(scored);
  const weightOf = (row: number) => (weights ? weights[row] : 1);
  const sizes = weights ? countClasses(y, width, weights) : ownScores.map(({ length }) => length);
  const squares = weights
    ? countClasses(
        y,
        width,
        weights.map((weight) => weight * weight),
      )
    : sizes;
  const effective = sizes.map((size, index) => (size * size) / squares[index]);
  const present = [...sizes.keys()].filter((index) => sizes[index] > 0);
  if (present.length < 2 || ownScores.some(({ length }) => length === 1)) return null;

  const ranked = target.positive === null ? present : [target.positive];
  const shares = new Float64Array(y.length);
  for (const own of ranked) {
    const ladder = new ScoreLadder(ownScores[own]).weigh(scored, own, weights);
    // This first holds the increments from rung to rung, then their running total: the rows that each rung outranks.
    const beaten = new Float64Array(ladder.rungs.length + 1);
    for (let row = 0; row < y.length; row++) {
      const score = predictions[row * width + own];
      if (y[row] === own || Number.isNaN(score)) continue;
      const rung = ladder.rungOf(score);
      const nextRung = ladder.rungs[rung] === score ? rung + 1 : rung;
      shares[row] += (ladder.reaching[rung] + ladder.reaching[nextRung]) / 2 / sizes[own];
      beaten[rung] += (0.5 * weightOf(row)) / sizes[y[row]];
      beaten[nextRung] += (0.5 * weightOf(row)) / sizes[y[row]];
    }
    for (let rung = 1; rung < beaten.length; rung++) beaten[rung] += beaten[rung - 1];
    for (let row = 0; row < y.length; row++) {
      const score = predictions[row * width + own];
      if (y[row] === own && !Number.isNaN(score)) shares[row] += beaten[ladder.rungOf(score)];
    }
  }

  const means = new Float64Array(width);
  for (let row = 0; row < y.length; row++) means[y[row]] += (weightOf(row) * shares[row]) / sizes[y[row]];
  let variance = 0;
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row * width])) continue;
    variance += (weightOf(row) * (shares[row] - means[y[row]]) ** 2) / (sizes[y[row]] * (effective[y[row]] - 1));
  }
  return variance / (ranked.length * (present.length - 1)) ** 2;
}
