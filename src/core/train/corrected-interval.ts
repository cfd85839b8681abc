import { meanWithError } from './cross-validation';

/** The 97.5% point of Student's t: exact up to 3 degrees of freedom, then by Fisher's expansion. */
export function tQuantile(freedom: number): number {
  return (
    [12.7062, 4.3027, 3.1824].at(freedom - 1) ??
    1.959964 + 2.3723 / freedom + 2.8225 / freedom ** 2 + 2.5558 / freedom ** 3
  );
}

/**
 * The half-width of the 95% interval of a mean over all folds and repeats. Folds share training rows, so the variance
 * has Nadeau and Bengio's (2003) correction, which more repeats do not shrink.
 */
export function correctedReach(scores: number[], folds: number): number | null {
  const { error } = meanWithError(scores);
  if (error === null || folds < 2) return null;
  return tQuantile(scores.length - 1) * error * Math.sqrt(1 + scores.length / (folds - 1));
}
