export type Decimal = 'point' | 'comma';

const [PLUS, COMMA, MINUS, POINT, ZERO] = [43, 44, 45, 46, 48];
export const EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const PLAIN = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;

/** A month such as 03.2021, which is also a number. */
export const DOTTED_MONTH = /^(0?[1-9]|1[0-2])\.(19|20)\d\d$/;

/** Bits of `PlainNumbers.marks`: the decimal marks seen so far in a column. */
export const HAS_POINT = 1;
export const HAS_COMMA = 2;

/** Reads the cells that most files are made of: a sign, digits, one decimal mark and an exponent. */
export class PlainNumbers {
  marks = 0;
  /** How many cells have a mark that cannot be a thousands separator. */
  sure = 0;

  /** Gives exactly what Number() would, or NaN for a cell that is not a plain number or that `isDigitCode`. */
  read(cell: string): number {
    const { length } = cell;
    const first = cell.charCodeAt(0);
    const start = first === MINUS || first === PLUS ? 1 : 0;
    let whole = 0;
    let markAt = -1;
    let at = start;
    for (; at < length; at++) {
      const code = cell.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) whole = whole * 10 + (code - ZERO);
      else if ((code === POINT || code === COMMA) && markAt < 0) markAt = at;
      else break;
    }
    const digits = at - start - (markAt < 0 ? 0 : 1);
    if (digits === 0 || (at < length && !PLAIN.test(cell))) return NaN;
    let decimals = 0;
    let isComma = false;
    if (markAt >= 0) {
      decimals = at - markAt - 1;
      isComma = cell.charCodeAt(markAt) === COMMA;
      const before = markAt - start;
      const mayGroup = decimals === 3 && at === length && before > 0 && before < 4 && cell.charCodeAt(start) !== ZERO;
      this.marks |= isComma ? HAS_COMMA : HAS_POINT;
      if (!mayGroup) this.sure++;
    } else if ((digits > EXACT_DIGITS || (first === ZERO && digits > 2)) && isDigitCode(cell)) return NaN;
    if (at < length || digits > EXACT_DIGITS) {
      const value = Number(isComma ? cell.replace(',', '.') : cell);
      return Number.isFinite(value) ? value : NaN;
    }
    // Both operands are exact, so the quotient is the correctly rounded value.
    return (first === MINUS ? -whole : whole) / POWERS_OF_TEN[decimals];
  }
}

/** A quick test that rules out most words. */
export const mayBeNumberOrDate = (cell: string): boolean => /[\d０-９]|^-.|.-$/.test(cell);

/** Whether reading the digits as a number would lose some: a postcode's leading zeros, or more than a double holds. */
export const isDigitCode = (cell: string): boolean =>
  /^0\d{2,}$/.test(cell) || (/^-?\d{16,}$/.test(cell) && !Number.isSafeInteger(Number(cell)));

/** A cell's value under each decimal mark, NaN where it has none, and its percent sign, currency or unit. */
export interface WrittenNumber extends Record<Decimal, number> {
  unit: string;
}

const UNIT = String.raw`[A-Z]{0,2}\p{Sc}|[%‰]|USD|EUR|GBP|BRL|RUB|CHF|руб\.?|р\.|MXN|S/\.?|zł|kr\.?|Kč`;
/** A unit of one letter needs a space before it: 5m and 3s are as often codes. */
const MEASURE =
  String.raw`[mck]m[²³]?|m[²³]|[mkµ]g|m[lL]|°[CF]?|lbs?|oz|ft|` +
  String.raw`ms|min|km/h|mph|kWh?|kcal|[мск]м|[мк]г|шт\.?|(?<=\s)[mglLshмгл]`;
export const isMeasure = (unit: string): boolean => !new RegExp(`^(${UNIT})$`, 'u').test(unit);

const DRESSED = new RegExp(
  String.raw`^([-+−–(]?)\s?(${UNIT})?\s?([-+−–(]?)\s?([\d.,](?:[\d.,'’\s]*[\d.,])?)` +
    String.raw`([eE][-+−]?\d+)?([-)]?)\s?(${UNIT}|${MEASURE})?([-)]?)$`,
  'u',
);

/** Excel's accounting format writes zero as a dash beside the currency. */
const ACCOUNTING_ZERO = new RegExp(String.raw`^(?:(${UNIT})\s*-|-\s*(${UNIT}))$`, 'u');

/**
 * A debit is negative and a credit positive, as on a bank statement. 12CR, with no space or cents, is as often a code.
 */
const DEBIT_OR_CREDIT = /^([^-+−–()]{1,40}?)(?:\s+|(?<=[.,]\d\d))([DC])[Rr]\.?$/;

/** Groups of three, or India's groups of two before the last three. */
const grouped = (separators: string, mark: string) =>
  new RegExp(
    String.raw`^(?:\d*|[1-9]\d{0,2}([${separators}])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+[${separators}]\d{3})` +
      String.raw`(?:[${mark}]\d*)?$`,
  );
const WITH_POINT = grouped(String.raw`,'’\s`, '.');
const WITH_COMMA = grouped(String.raw`.'’\s`, ',');

/**
 * Reads a trimmed cell in any of the ways that spreadsheets format a number. 12% is 12: the file's own unit is kept.
 */
export function parseNumber(cell: string): WrittenNumber | null {
  const narrow = /[\uff01-\uff5e]/.test(cell) ? cell.normalize('NFKC') : cell;
  const match = DRESSED.exec(narrow.replace(/\s{2,}/g, ' '));
  if (!match) {
    const entry = /r\.?$/i.test(cell) && DEBIT_OR_CREDIT.exec(cell);
    if (entry) return parseNumber((entry[2] === 'D' ? '-' : '+') + entry[1]);
    const zero = ACCOUNTING_ZERO.exec(cell);
    return zero && { point: 0, comma: 0, unit: zero[1] ?? zero[2] };
  }
  const [, outer, prefix, inner, digits, exponent = '', trailing, suffix, closing] = match;
  const signs = outer + inner + trailing + closing;
  if (!/^([-+−–]?|\(\))$/.test(signs) || (prefix && suffix)) return null;
  const sign = signs === '' || signs === '+' ? 1 : -1;
  const valueOf = (plain: string) => {
    const value = sign * Number(plain + exponent.replace('−', '-'));
    return Number.isFinite(value) ? value : NaN;
  };
  // Nobody groups thousands before an exponent.
  const point =
    WITH_POINT.test(digits) && !(exponent && digits.includes(',')) ? valueOf(digits.replace(/[^\d.]/g, '')) : NaN;
  const comma =
    WITH_COMMA.test(digits) && !(exponent && digits.includes('.'))
      ? valueOf(digits.replace(/[^\d,]/g, '').replace(',', '.'))
      : NaN;
  return Number.isNaN(point) && Number.isNaN(comma) ? null : { point, comma, unit: prefix ?? suffix ?? '' };
}

/** For exports that read numbers as `parseNumber` does. */
export const NUMBER_PATTERNS = { DRESSED, ACCOUNTING_ZERO, DEBIT_OR_CREDIT, WITH_POINT, WITH_COMMA };

export const SAME_UNITS = new Map(
  Object.entries({
    USD: '$',
    US$: '$',
    EUR: '€',
    GBP: '£',
    BRL: 'R$',
    RUB: '₽',
    руб: '₽',
    р: '₽',
    lbs: 'lb',
    L: 'l',
    mL: 'ml',
  }),
);

/** One spelling for each unit, so that 5 EUR is in the same unit as €5. */
export function unitName(unit: string): string {
  const bare = unit.replace(/\.$/, '');
  return SAME_UNITS.get(bare) ?? bare;
}
