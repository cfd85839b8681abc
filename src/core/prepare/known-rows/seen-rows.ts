import { firstAtLeast } from '../../binary-search';
import { exceedsChance } from './chance';
import { type RowHashes, TARGET_KEYS } from './row-hashes';

const featuresOf = (key: number): number => Math.floor(key / TARGET_KEYS);

/**
 * Whether more of these hashes match known ones than chance explains. A new row matches a known row about as often as
 * known rows match each other, which is very often when there are few columns with few values.
 */
export function holdsCopies(known: Float64Array, hashes: Float64Array, bytes: number): boolean {
  if (known.length === 0) return false;
  const sorted = known.toSorted();
  const twins = sorted.reduce((sum, hash, at) => sum + +(hash === sorted[at - 1] || hash === sorted[at + 1]), 0);
  const share = twins / known.length;
  // Adds three standard errors, doubling the variance because duplicates come in pairs, and the hash collision rate.
  const chance = share + 3 * Math.sqrt((2 * share * (1 - share)) / known.length) + known.length / 256 ** bytes;
  const found = hashes.reduce((sum, hash) => sum + +(sorted[firstAtLeast(sorted, hash)] === hash), 0);
  return exceedsChance(found, hashes.length, chance);
}

/** For each key, the index of a known row with the same features, or -1. Duplicates are paired in order. */
function pairOff(known: Float64Array, keys: Float64Array): Int32Array {
  const sorted = known.toSorted();
  const places = new Uint32Array(known.length);
  const taken = new Uint32Array(known.length);
  known.forEach((key, place) => {
    const first = firstAtLeast(sorted, key);
    places[first + taken[first]++] = place;
  });
  taken.fill(0);
  return new Int32Array(keys.length).map((_, row) => {
    // Prefers a match with the same target: another duplicate's held-out prediction was trained on this row.
    let first = firstAtLeast(sorted, keys[row]);
    if (sorted[first] !== keys[row]) first = firstAtLeast(sorted, featuresOf(keys[row]) * TARGET_KEYS);
    if (featuresOf(sorted[first]) !== featuresOf(keys[row])) return -1;
    return places[sorted[first + taken[first]] === sorted[first] ? first + taken[first]++ : first];
  });
}

const LEAST_AGREEMENT = 0.98;

/** Whether rows that match a known row's features also match its target. Copies do; repeated measurements do not. */
function agreesInTargets(known: Float64Array, keys: Float64Array): boolean {
  const places = pairOff(known, keys);
  const agreeing = places.filter((place, row) => known[place] === keys[row]);
  return agreeing.length >= LEAST_AGREEMENT * places.filter((place) => place >= 0).length;
}

/** Whether `keys` contains every known row, with its target, at least as many times as `known` does. */
export function holdsAll(known: Float64Array, keys: Float64Array): boolean {
  const wanted = known.toSorted();
  return keys.toSorted().reduce((found, key) => found + +(key === wanted[found]), 0) === known.length;
}

/**
 * For each row of a file, its index among a model's hashed rows, or -1. Returns null if chance explains the matches,
 * since leaving out coincidences would distort the scores of a file of new rows.
 */
export function findSeenRows(
  { keys: known, bytes, isGrid }: RowHashes,
  counts: { training: number; data: number },
  keys: Float64Array,
): Int32Array | null {
  const hashes = keys.map(featuresOf);
  const isCopied = (part: Float64Array) => holdsCopies(part.map(featuresOf), hashes, bytes);
  // If nearly every row has a duplicate, only a copy of the whole data set can be told from chance.
  const isWhole = [known.length, counts.data].includes(keys.length) && holdsAll(known, keys);
  if (isWhole) return pairOff(known, keys);
  if (isGrid && !agreesInTargets(known, keys)) return null;
  if (isCopied(known.subarray(0, counts.training))) return pairOff(known, keys);
  const test = known.subarray(counts.training);
  return isCopied(test) ? pairOff(test, keys).map((place) => (place < 0 ? place : place + counts.training)) : null;
}
