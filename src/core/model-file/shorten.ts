import type { FeatureProfile } from '../predict/profiles';

const PROFILE_DIGITS = 4;
/** A number of up to this many digits was probably typed, and people would miss them. */
const TYPED_DIGITS = 10;

/**
 * A number that is only shown, without the digits that nobody sees. It keeps `digits`, and more where it is large beside
 * `spread`, the differences that matter among its kind.
 */
export function shorten(value: number, digits: number, spread = Infinity, round = Math.round): number {
  if (Number.isInteger(value) || Number(value.toPrecision(TYPED_DIGITS)) === value) return value;
  const decimals = digits - 1 - Math.floor(Math.log10(Math.min(Math.abs(value), 10 * spread)));
  const power = 10 ** Math.max(0, decimals);
  const short = round(value * power) / power;
  return Number.isFinite(short) ? short : value;
}

/** A range only widens, so that no training value comes to lie outside it. */
export function shortProfile({ typical, range }: FeatureProfile): FeatureProfile {
  if (!range || typeof typical !== 'number') return { typical, range };
  const [least, greatest] = range;
  const spread = greatest - least;
  const low = Math.min(least, shorten(least, PROFILE_DIGITS, spread, Math.floor));
  const high = Math.max(greatest, shorten(greatest, PROFILE_DIGITS, spread, Math.ceil));
  return { typical: Math.min(high, Math.max(low, shorten(typical, PROFILE_DIGITS, spread))), range: [low, high] };
}
