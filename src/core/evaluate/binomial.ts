import gammaln from '@stdlib/math-base-special-gammaln';

// Tails are summed with the log-gamma function, since loading an incomplete beta function costs every thread 10 ms.

const TAIL = 0.025;

/** The chance of `least` or more successes in `tries` at this rate. */
export function binomialTail(least: number, tries: number, rate: number): number {
  if (least === 0 || rate === 1) return 1;
  // Terms are summed away from the mean, where they shrink.
  if (least < tries * rate) return 1 - binomialTail(tries - least + 1, tries, 1 - rate);
  const ways = gammaln(tries + 1) - gammaln(least + 1) - gammaln(tries - least + 1);
  let term = Math.exp(ways + least * Math.log(rate) + (tries - least) * Math.log1p(-rate));
  let sum = 0;
  for (let count = least; sum + term > sum; count++) {
    sum += term;
    term *= ((tries - count) / (count + 1)) * (rate / (1 - rate));
  }
  return sum;
}

/** Finds by bisection the rate at which the chance of this many successes or more equals one tail of the interval. */
function leastRate(successes: number, tries: number): number {
  let rate = 0;
  for (let step = 0.5; step > Number.EPSILON; step /= 2) {
    if (binomialTail(successes, tries, rate + step) < TAIL) rate += step;
  }
  return rate;
}

/** Clopper and Pearson's 95% interval. */
export const exactInterval = (successes: number, tries: number): [low: number, high: number] => [
  leastRate(successes, tries),
  1 - leastRate(tries - successes, tries),
];
