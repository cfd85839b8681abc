const DIGIT_BITS = 11;
const BUCKETS = 1 << DIGIT_BITS;
const SHORT_RUN = 48;

/**
 * The positions of the values in ascending order, NaN last and ties in their own order. A radix sort on the high word
 * of each double settles nearly everything; only runs that share it are sorted by the low word.
 */
export function sortedOrder(values: ArrayLike<number>): Uint32Array {
  const count = values.length;
  const high = new Int32Array(count);
  const low = new Int32Array(count);
  const order = new Uint32Array(count);
  fillKeys(values, high, low, order);
  const spare = new Uint32Array(count);
  sortByKey(order, 0, count, high, spare);
  for (let start = 0; start < count;) {
    const first = order[start];
    let differences = 0;
    let end = start + 1;
    for (; end < count && high[order[end]] === high[first]; end++) differences |= low[order[end]] ^ low[first];
    if (differences !== 0) sortByKey(order, start, end, low, spare);
    start = end;
  }
  return order;
}

/** Splits each double into two words whose unsigned order is the order of the numbers. */
function fillKeys(values: ArrayLike<number>, high: Int32Array, low: Int32Array, order: Uint32Array): void {
  const double = new Float64Array(1);
  const words = new Int32Array(double.buffer);
  for (let i = 0; i < order.length; i++) {
    const value = values[i];
    double[0] = value + 0; // Turns -0 into 0.
    const negative = words[1] >> 31;
    high[i] = value === value ? words[1] ^ (negative | (1 << 31)) : -1;
    low[i] = value === value ? words[0] ^ negative : 0;
    order[i] = i;
  }
}

function sortByKey(order: Uint32Array, start: number, end: number, keys: Int32Array, spare: Uint32Array): void {
  if (end - start <= SHORT_RUN) return insertionSort(order, start, end, keys);
  const places = new Int32Array(3 * BUCKETS);
  for (let i = start; i < end; i++) {
    const key = keys[order[i]];
    places[key & (BUCKETS - 1)]++;
    places[BUCKETS + ((key >>> DIGIT_BITS) & (BUCKETS - 1))]++;
    places[2 * BUCKETS + (key >>> (2 * DIGIT_BITS))]++;
  }
  scatter(order, spare, start, end, keys, places, 0);
  scatter(spare, order, start, end, keys, places, 1);
  scatter(order, spare, start, end, keys, places, 2);
  order.set(spare.subarray(start, end), start);
}

function scatter(
  from: Uint32Array,
  to: Uint32Array,
  start: number,
  end: number,
  keys: Int32Array,
  places: Int32Array,
  digit: number,
): void {
  const base = digit * BUCKETS;
  for (let bucket = base, place = start; bucket < base + BUCKETS; bucket++) {
    const size = places[bucket];
    places[bucket] = place;
    place += size;
  }
  for (let i = start; i < end; i++) {
    const position = from[i];
    to[places[base + ((keys[position] >>> (digit * DIGIT_BITS)) & (BUCKETS - 1))]++] = position;
  }
}

function insertionSort(order: Uint32Array, start: number, end: number, keys: Int32Array): void {
  for (let i = start + 1; i < end; i++) {
    const position = order[i];
    let place = i;
    for (; place > start && keys[order[place - 1]] >>> 0 > keys[position] >>> 0; place--)
      order[place] = order[place - 1];
    order[place] = position;
  }
}
