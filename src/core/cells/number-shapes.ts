import { EXACT_DIGITS, parseNumber, type WrittenNumber } from './numbers';

// Cells that differ only in their digits, such as 1.234,50 € and 9.870,05 €, have the same shape, and a column has few
// shapes. One cell of each shape is parsed and cached. The others are their digits divided by a power of ten.

const SLOTS = 256;
const LONGEST_SHAPE = 32;
const [ZERO, ONE] = [48, 49];

/** Each cache slot's shape, ending in a 0. A string could keep alive the whole text that it was sliced from. */
const shapes = new Uint16Array(SLOTS * LONGEST_SHAPE);
/** What the digits are divided by under each decimal mark, with the sign; null where the shape is no number. */
const divisorsOfShapes = new Array<WrittenNumber | null>(SLOTS).fill(null);
const shape = new Uint16Array(LONGEST_SHAPE);

/** Cells with an exponent or full-width digits are not cached, since their value is not their digits over a divisor. */
const IRREGULAR = /[eE][-+−]?\d|[\uff01-\uff5e]/;

const divisorOf = (digits: number, value: number): number => Number((digits / value).toPrecision(1));

/** Reads a trimmed cell as `parseNumber` does, several times faster in a column. */
export function readNumber(cell: string): WrittenNumber | null {
  const { length } = cell;
  if (length >= LONGEST_SHAPE) return parseNumber(cell);
  let hash = 0;
  let digits = 0;
  let count = 0;
  for (let at = 0; at < length; at++) {
    let unit = cell.charCodeAt(at);
    if (unit >= ZERO && unit <= ZERO + 9) {
      digits = 10 * digits + (unit - ZERO);
      // A first digit of 0 matters, since it cannot begin a group of thousands.
      if (++count > 1 || unit > ZERO) unit = ONE;
    }
    hash = Math.imul(hash ^ (shape[at] = unit), 16777619);
  }
  if (digits === 0 || count > EXACT_DIGITS) return parseNumber(cell);
  shape[length] = 0;

  const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
  let alike = 0;
  while (alike <= length && shape[alike] === shapes[slot * LONGEST_SHAPE + alike]) alike++;
  if (alike > length) {
    const divisors = divisorsOfShapes[slot];
    return divisors && { point: digits / divisors.point, comma: digits / divisors.comma, unit: divisors.unit };
  }
  const number = parseNumber(cell);
  if (IRREGULAR.test(cell)) return number;
  shapes.set(shape, slot * LONGEST_SHAPE);
  divisorsOfShapes[slot] = number && {
    point: divisorOf(digits, number.point),
    comma: divisorOf(digits, number.comma),
    unit: number.unit,
  };
  return number;
}
