import { countClasses } from '../prepare/count-classes';
import { ScoreLadder } from './score-ladder';
import { countingWeights, sortedOwnScores, type Scored } from './scored';

/**
 * The chance that a row of a class gets a higher probability for that class than a row of another class does. With more
 * than two classes this is Hand and Till's mean over the pairs of classes that occur. Null unless two classes occur.
 */
export function areaUnderCurve(scored: Scored): number | null {
  const { target, y, predictions } = scored;
  const width = target.classes.length;
  const ownScores = sortedOwnScores(scored);
  const present = [...ownScores.keys()].filter((index) => ownScores[index].length > 0);
  if (present.length < 2) return null;

  const ranked = target.positive === null ? present : [target.positive];
  const weights = countingWeights(scored);
  const sizes = weights ? countClasses(y, width, weights) : ownScores.map(({ length }) => length);
  const ladders = ranked.map((index) => new ScoreLadder(ownScores[index]).weigh(scored, index, weights));
  const aboveZero = Float64Array.from(ladders, (ladder) => ladder.rowsAbove(0));
  // Wins are counted in wholes and halves, which sum exactly, so a perfect ranking scores exactly 1.
  const wins = new Float64Array(width * ranked.length);
  for (let row = 0; row < y.length; row++) {
    const offset = row * width;
    if (Number.isNaN(predictions[offset])) continue;
    const actual = y[row] | 0;
    const weight = weights ? weights[row] : 1;
    for (let slot = 0; slot < ranked.length; slot++) {
      if (ranked[slot] === actual) continue;
      const score = predictions[offset + ranked[slot]];
      wins[actual * ranked.length + slot] += weight * (score === 0 ? aboveZero[slot] : ladders[slot].rowsAbove(score));
    }
  }

  let sum = 0;
  for (const other of present) {
    for (let slot = 0; slot < ranked.length; slot++) {
      sum += wins[other * ranked.length + slot] / (sizes[other] * sizes[ranked[slot]]);
    }
  }
  return Math.min(1, sum / (ranked.length * (present.length - 1)));
}
