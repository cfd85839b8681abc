import { tQuantile } from '../corrected-interval';
import { meanWithError } from '../cross-validation';

// Racing (Maron and Moore 1994; Kuhn 2014): every candidate is scored on the first few folds, and those that clearly
// lose get no more. Only scores decide, at fixed folds, so neither threads nor timing change the outcome.

/** A candidate's scores on the first folds, signed so that lower is better; null where a score is undefined. */
export type Shortfalls = (number | null)[];

/** The number of folds in the first round. Two are too few to estimate the variance of a difference. */
export const FIRST_ROUND = 3;

/** The total of folds after the next round. Rounds are few, since threads wait for each other at the end of one. */
export const nextRound = (folds: number): number => (folds < 5 ? 5 : 2 * folds);

const defined = (scores: Shortfalls): number[] => scores.filter((score) => score !== null);

/** The best of the candidates that have the most folds. */
export function leaderOf(field: Shortfalls[]): Shortfalls {
  const most = Math.max(...field.map(({ length }) => length));
  const means = field.map((own) => (own.length === most ? meanWithError(defined(own)).mean : null) ?? Infinity);
  return field[means.indexOf(Math.min(...means))];
}

/** Folds differ more than candidates do, so candidates are compared fold by fold. */
const gapsTo = (leader: Shortfalls, own: Shortfalls): number[] =>
  own.flatMap((score, fold) => {
    const lead = leader.at(fold) ?? null;
    return score === null || lead === null ? [] : score - lead;
  });

/** Estimates a candidate's mean on the leader's folds. Its own mean would depend on how easy its few folds were. */
export function projectedMean(own: Shortfalls, leader: Shortfalls): number | null {
  const [lead, gap] = [defined(leader), gapsTo(leader, own)].map((scores) => meanWithError(scores).mean);
  return lead === null || gap === null ? null : lead + gap;
}

/**
 * Whether the mean over all folds will, with 97.5% confidence, trail the leader's by more than the leader's standard
 * error. Such a candidate is neither the best nor the simplest within one standard error.
 */
export function isClearLoser(own: Shortfalls, leader: Shortfalls, foldCount: number): boolean {
  const gaps = gapsTo(leader, own);
  if (own.length === foldCount || gaps.length < FIRST_ROUND) return false;
  const gap = meanWithError(gaps);
  // Only the folds that are still to come are uncertain.
  const reach = tQuantile(gaps.length - 1) * (gap.error ?? 0) * Math.sqrt(1 - own.length / foldCount);
  const finalError = (meanWithError(defined(leader)).error ?? 0) * Math.sqrt(leader.length / foldCount);
  return (gap.mean ?? 0) - reach > finalError;
}
