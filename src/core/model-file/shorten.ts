import type { FeatureProfile } from '../predict/profiles';

const PROFILE_DIGITS = 4;
/** A number with up to this many digits was probably typed in, so it is kept exactly. */
const TYPED_DIGITS = 10;

/**
 * Rounds a display-only number to `digits` significant digits. It keeps more if the number is large relative to
 * `spread`, the size of the differences that matter.
 */
export function shorten(value: number, digits: number, spread = Infinity, round = Math.round): number {
  if (Number.isInteger(value) || Number(value.toPrecision(TYPED_DIGITS)) === value) return value;
  const decimals = digits - 1 - Math.floor(Math.log10(Math.min(Math.abs(value), 10 * spread)));
  const power = 10 ** Math.max(0, decimals);
  const short = round(value * power) / power;
  return Number.isFinite(short) ? short : value;
}

/** A range is rounded outwards, so that every training value stays inside it. */
export function shortProfile({ typical, range }: FeatureProfile): FeatureProfile {
  if (!range || typeof typical !== 'number') return { typical, range };
  const [least, greatest] = range;
  const spread = greatest - least;
  const low = Math.min(least, shorten(least, PROFILE_DIGITS, spread, Math.floor));
  const high = Math.max(greatest, shorten(greatest, PROFILE_DIGITS, spread, Math.ceil));
  return { typical: Math.min(high, Math.max(low, shorten(typical, PROFILE_DIGITS, spread))), range: [low, high] };
}
