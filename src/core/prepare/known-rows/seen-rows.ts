import { firstAtLeast } from '../../binary-search';
import { exceedsChance } from './chance';
import { type RowHashes, TARGET_KEYS } from './row-hashes';

const featuresOf = (key: number): number => Math.floor(key / TARGET_KEYS);

/**
 * Whether more of these hashes are among the known ones than new rows would be. A new row equals a known one about as
 * often as a known one equals another, which with few columns of few values is very often.
 */
export function holdsCopies(known: Float64Array, hashes: Float64Array, bytes: number): boolean {
  if (known.length === 0) return false;
  const sorted = known.toSorted();
  const twins = sorted.reduce((sum, hash, at) => sum + +(hash === sorted[at - 1] || hash === sorted[at + 1]), 0);
  const share = twins / known.length;
  // The share is itself an estimate, from rows that come in pairs.
  const chance = share + 3 * Math.sqrt((2 * share * (1 - share)) / known.length) + known.length / 256 ** bytes;
  const found = hashes.reduce((sum, hash) => sum + +(sorted[firstAtLeast(sorted, hash)] === hash), 0);
  return exceedsChance(found, hashes.length, chance);
}

/** For each key, the place of a known row with its features, or -1. Equal rows are paired off in their order. */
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
    // A row's held-out prediction must not be that of a twin with another target, which learned from this row.
    let first = firstAtLeast(sorted, keys[row]);
    if (sorted[first] !== keys[row]) first = firstAtLeast(sorted, featuresOf(keys[row]) * TARGET_KEYS);
    if (featuresOf(sorted[first]) !== featuresOf(keys[row])) return -1;
    return places[sorted[first + taken[first]] === sorted[first] ? first + taken[first]++ : first];
  });
}

const LEAST_AGREEMENT = 0.98;

/** Whether the rows that have a known row's features also have its target, as copies do and replicates do not. */
function agreesInTargets(known: Float64Array, keys: Float64Array): boolean {
  const places = pairOff(known, keys);
  const agreeing = places.filter((place, row) => known[place] === keys[row]);
  return agreeing.length >= LEAST_AGREEMENT * places.filter((place) => place >= 0).length;
}

/** Whether every known row is there as often as it was, with its target. */
export function holdsAll(known: Float64Array, keys: Float64Array): boolean {
  const wanted = known.toSorted();
  return keys.toSorted().reduce((found, key) => found + +(key === wanted[found]), 0) === known.length;
}

/**
 * For each row of a file, its place among a model's hashed rows, or -1. Null where the file has no more of them than
 * chance explains: leaving out such coincidences would distort the scores of an honest file.
 */
export function findSeenRows(
  { keys: known, bytes, isGrid }: RowHashes,
  counts: { training: number; data: number },
  keys: Float64Array,
): Int32Array | null {
  const hashes = keys.map(featuresOf);
  const isCopied = (part: Float64Array) => holdsCopies(part.map(featuresOf), hashes, bytes);
  // Where nearly every row has a twin, only the whole of the data stands out.
  const isWhole = [known.length, counts.data].includes(keys.length) && holdsAll(known, keys);
  if (isWhole) return pairOff(known, keys);
  if (isGrid && !agreesInTargets(known, keys)) return null;
  if (isCopied(known.subarray(0, counts.training))) return pairOff(known, keys);
  const test = known.subarray(counts.training);
  return isCopied(test) ? pairOff(test, keys).map((place) => (place < 0 ? place : place + counts.training)) : null;
}
