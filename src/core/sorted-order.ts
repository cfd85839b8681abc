import { keepCompiled } from './keep-compiled';

const DIGIT_BITS = 11;
const DIGITS = 3;
const BUCKETS = 1 << DIGIT_BITS;
const SHORT_RUN = 48;

/**
 * A stable ascending sort, with NaN last, that reuses its buffers from list to list. A radix sort on the high word of
 * each double orders nearly everything; only runs with equal high words are then sorted by the low word.
 */
export class Sorter {
  /** The caller fills this before each sort, with 0 in place of -0. */
  readonly numbers: Float64Array;
  /** After a sort, this holds the numbers in order, and the odd words of `pairs` hold their original indexes. */
  readonly sorted: Float64Array;
  /** Keys and original indexes, interleaved so that every pass reads memory sequentially. */
  readonly pairs: Int32Array;
  private readonly words: Int32Array;
  private readonly spare: Int32Array;
  private readonly places = new Int32Array(DIGITS * BUCKETS);

  constructor(count: number) {
    this.numbers = new Float64Array(count);
    this.words = new Int32Array(this.numbers.buffer);
    this.sorted = new Float64Array(count);
    this.spare = new Int32Array(this.sorted.buffer);
    this.pairs = new Int32Array(2 * count);
    keepCompiled(Sorter, () => new Sorter(0));
  }

  sort(): void {
    fillHighKeys(this.numbers, this.words, this.pairs);
    this.sortRange(0, this.numbers.length);
    this.settleRuns();
  }

  private settleRuns(): void {
    const { pairs, sorted } = this;
    for (let start = 0, end = 1; start < sorted.length; start = end++) {
      let isSorted = true;
      for (; end < sorted.length && pairs[2 * end] === pairs[2 * start]; end++) {
        if (sorted[end] < sorted[end - 1]) isSorted = false;
      }
      if (!isSorted) this.sortByLowWord(start, end);
    }
  }

  private sortByLowWord(start: number, end: number): void {
    const { pairs, words } = this;
    for (let at = 2 * start; at < 2 * end; at += 2) {
      const word = 2 * pairs[at + 1];
      pairs[at] = words[word] ^ (words[word + 1] >> 31);
    }
    this.sortRange(start, end);
  }

  private sortRange(start: number, end: number): void {
    const { pairs, spare, places } = this;
    if (end - start <= SHORT_RUN) insertionSort(pairs, 2 * start, 2 * end);
    else {
      countDigits(pairs, 2 * start, 2 * end, places.fill(0));
      let [from, to] = [pairs, spare];
      for (let digit = 0; digit < DIGITS; digit++) {
        // Skips a digit that is 0 in every key, as the low digits are for numbers with few significant bits.
        if (places[digit * BUCKETS] === end - start) continue;
        scatter(from, to, 2 * start, 2 * end, places, digit);
        [from, to] = [to, from];
      }
      if (from === spare) pairs.set(spare.subarray(2 * start, 2 * end), 2 * start);
    }
    gather(this.numbers, pairs, this.sorted, start, end);
  }
}

/** The indexes that sort the values in ascending order (a stable argsort), with NaN last. */
export function sortedOrder(values: ArrayLike<number>): Uint32Array {
  const sorter = new Sorter(values.length);
  for (let i = 0; i < values.length; i++) sorter.numbers[i] = values[i] + 0;
  sorter.sort();
  return new Uint32Array(values.length).map((_, place) => sorter.pairs[2 * place + 1]);
}

/** Makes keys from the high words that, compared as unsigned integers, sort as the numbers do. */
function fillHighKeys(numbers: Float64Array, words: Int32Array, pairs: Int32Array): void {
  for (let i = 0; i < numbers.length; i++) {
    const high = words[2 * i + 1];
    pairs[2 * i] = numbers[i] === numbers[i] ? high ^ ((high >> 31) | (1 << 31)) : -1;
    pairs[2 * i + 1] = i;
  }
}

function gather(numbers: Float64Array, pairs: Int32Array, sorted: Float64Array, start: number, end: number): void {
  for (let i = start; i < end; i++) sorted[i] = numbers[pairs[2 * i + 1]];
}

// In the functions below, `start` and `end` index 32-bit words, not pairs.

function countDigits(pairs: Int32Array, start: number, end: number, places: Int32Array): void {
  for (let at = start; at < end; at += 2) {
    const key = pairs[at];
    places[key & (BUCKETS - 1)]++;
    places[BUCKETS + ((key >>> DIGIT_BITS) & (BUCKETS - 1))]++;
    places[2 * BUCKETS + (key >>> (2 * DIGIT_BITS))]++;
  }
}

function scatter(
  from: Int32Array,
  to: Int32Array,
  start: number,
  end: number,
  places: Int32Array,
  digit: number,
): void {
  const base = digit * BUCKETS;
  for (let bucket = base, place = start; bucket < base + BUCKETS; bucket++) {
    const size = places[bucket];
    places[bucket] = place;
    place += 2 * size;
  }
  for (let at = start; at < end; at += 2) {
    const key = from[at];
    const bucket = base + ((key >>> (digit * DIGIT_BITS)) & (BUCKETS - 1));
    const place = places[bucket];
    places[bucket] = place + 2;
    to[place] = key;
    to[place + 1] = from[at + 1];
  }
}

function insertionSort(pairs: Int32Array, start: number, end: number): void {
  for (let at = start + 2; at < end; at += 2) {
    const key = pairs[at];
    const position = pairs[at + 1];
    let place = at;
    for (; place > start && pairs[place - 2] >>> 0 > key >>> 0; place -= 2) {
      pairs[place] = pairs[place - 2];
      pairs[place + 1] = pairs[place - 1];
    }
    pairs[place] = key;
    pairs[place + 1] = position;
  }
}
