import { countsOf, pieceOf, spellingsOf, type Block, type NumberPiece } from './block';
import { readDate } from './dates';
import { isMissingSpelling, isPlaceholder } from './missing';
import { HAS_COMMA, HAS_POINT, isDigitCode, mayBeNumberOrDate, readNumber } from './numbers';

/** How many cells of a column are of each kind. Missing cells and placeholders are in none. */
export class Tally {
  numbers = 0;
  /** Numbers that can be read only with a decimal point, or only with a decimal comma. */
  point = 0;
  comma = 0;
  /** Numbers like 1.234, and like 1,234. Only whether there are any is known. */
  eitherPoint = 0;
  eitherComma = 0;
  /** Whether a number like 1.234,5 or 1.234.567 shows which mark groups thousands. */
  showsGrouping = false;
  /** Numbers like 08123. */
  digitCodes = 0;
  dates = 0;
  /** Dates that can be read only day first, only month first, and differently each way. */
  dmy = 0;
  mdy = 0;
  eitherOrder = 0;
  /** Whether some date is written with dots, as it is where the day comes first. */
  hasDottedDate = false;
  /** Everything else, and those of them that look like V57. */
  words = 0;
  codes = 0;
  /** The signs and units on the numbers. */
  units = new Set<string>();

  addNumbers({ gaps, areDates, marks, sure }: NumberPiece, rowCount: number): void {
    this[areDates ? 'dates' : 'numbers'] += rowCount - gaps;
    if (marks & HAS_POINT) this[sure > 0 ? 'point' : 'eitherPoint'] += sure || 1;
    if (marks & HAS_COMMA) this[sure > 0 ? 'comma' : 'eitherComma'] += sure || 1;
  }

  add(cell: string, count: number): void {
    if (!mayBeNumberOrDate(cell)) {
      if (!isMissingSpelling(cell) && !isPlaceholder(cell)) this.words += count;
      return;
    }
    const number = readNumber(cell);
    if (number) {
      this.numbers += count;
      if (Number.isNaN(number.comma)) this.point += count;
      else if (Number.isNaN(number.point)) this.comma += count;
      else if (number.point !== number.comma) this[cell.includes(',') ? 'eitherComma' : 'eitherPoint'] += count;
      else if (isDigitCode(cell)) this.digitCodes += count;
      this.showsGrouping ||= /[.,]\d+[.,]/.test(cell);
      if (number.unit) this.units.add(number.unit);
      return;
    }
    const date = readDate(cell);
    if (date) {
      this.dates += count;
      if (Number.isNaN(date.mdy)) this.dmy += count;
      else if (Number.isNaN(date.dmy)) this.mdy += count;
      else if (date.dmy !== date.mdy) this.eitherOrder += count;
      this.hasDottedDate ||= /^\d\d?\./.test(cell);
    } else if (!isMissingSpelling(cell) && !isPlaceholder(cell)) {
      this.words += count;
      if (/^(\p{L}{1,4}[-./ ]?\d[\w.-]*|\d+\p{Lu}\w*)$/u.test(cell)) this.codes += count;
    }
  }
}

/** With `mostWords`, stops as soon as the column is known to hold more words than that. */
export function tallyColumn(blocks: readonly Block[], field: number, mostWords = Infinity): Tally {
  const tally = new Tally();
  for (const block of blocks) {
    const piece = pieceOf(block, field);
    if (piece.kind === 'numbers') tally.addNumbers(piece, block.rowCount);
    else {
      const counts = countsOf(piece);
      spellingsOf(piece).forEach((cell, code) => tally.add(cell, counts[code]));
    }
    if (tally.words > mostWords) break;
  }
  return tally;
}
