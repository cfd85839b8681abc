import { countsOf, pieceOf, spellingsOf, type Block, type NumberPiece } from './block';
import { readClock } from '../cells/clock';
import { readDate } from '../cells/dates';
import { isMissingSpelling, isPlaceholder } from '../cells/missing';
import { readNumber } from '../cells/number-shapes';
import { DOTTED_MONTH, HAS_COMMA, HAS_POINT, isDigitCode, mayBeNumberOrDate } from '../cells/numbers';
import { NumberUnpacker } from './packed-numbers';

/** A column has a word or two for having no value, such as "not measured" and "refused". More are labels. */
const MOST_GAP_WORDS = 2;
/** Shorter ones are codes, as X and Y are among chromosomes. */
const SHORTEST_GAP_WORD = 3;
/** With fewer values, a column may be a scale such as 2, 4, more, or a few time slots. */
const MANY_VALUES = 20;

/** A set for each of thousands of columns would take more than the rest of their tallies. */
const NO_UNITS = new Set<string>();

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
  /** Numbers like 3.2021, and whether any is like 03.2021, as no number is written. */
  months = 0;
  hasPaddedMonth = false;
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
  /** The words that are like 14:30, and whether any is like 1:02:03, or like 59:30, which is no time of day. */
  clocks = 0;
  hasSeconds = false;
  hasLongClock = false;
  /** The spellings of the words, while they are few and have no digits; else null. */
  gapWords: readonly string[] | null = [];
  /** The signs and units on the numbers. */
  units = NO_UNITS;

  addNumbers({ gaps, areDates, marks, sure }: NumberPiece, rowCount: number): void {
    this[areDates ? 'dates' : 'numbers'] += rowCount - gaps;
    if (marks & HAS_POINT) this[sure > 0 ? 'point' : 'eitherPoint'] += sure || 1;
    if (marks & HAS_COMMA) this[sure > 0 ? 'comma' : 'eitherComma'] += sure || 1;
  }

  add(cell: string, count: number): void {
    if (!mayBeNumberOrDate(cell)) {
      if (!isMissingSpelling(cell) && !isPlaceholder(cell)) this.addWord(cell, count);
      return;
    }
    const number = readNumber(cell);
    if (number) {
      this.numbers += count;
      if (Number.isNaN(number.comma)) this.point += count;
      else if (Number.isNaN(number.point)) this.comma += count;
      else if (number.point !== number.comma) this[cell.includes(',') ? 'eitherComma' : 'eitherPoint'] += count;
      else if (isDigitCode(cell)) this.digitCodes += count;
      if (Number.isNaN(number.point + number.comma)) this.noteMarks(cell, count);
      if (number.unit) this.units = (this.units === NO_UNITS ? new Set<string>() : this.units).add(number.unit);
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
      this.gapWords = null;
      if (!Number.isNaN(readClock(cell))) this.addClock(cell, count);
      else if (/^(\p{L}{1,4}[-./ ]?\d[\w.-]*|\d+\p{Lu}\w*)$/u.test(cell)) this.codes += count;
    }
  }

  /** For a number that makes sense under one decimal mark only. */
  private noteMarks(cell: string, count: number): void {
    this.showsGrouping ||= /[.,]\d+[.,]/.test(cell);
    if (this.months + count < this.numbers || !DOTTED_MONTH.test(cell)) return;
    this.months += count;
    this.hasPaddedMonth ||= cell[0] === '0';
  }

  private addWord(cell: string, count: number): void {
    this.words += count;
    if (!this.gapWords || this.gapWords.includes(cell.toLowerCase())) return;
    const mayBeGap = this.gapWords.length < MOST_GAP_WORDS && cell.length >= SHORTEST_GAP_WORD;
    this.gapWords = mayBeGap ? [...this.gapWords, cell.toLowerCase()] : null;
  }

  private addClock(cell: string, count: number): void {
    this.clocks += count;
    if (cell.indexOf(':') < cell.lastIndexOf(':')) this.hasSeconds = true;
    else if (parseInt(cell) > 24) this.hasLongClock = true;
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
    if (tally.words - tally.clocks > mostWords) break;
  }
  return tally;
}

/** Whether a column has as many different numbers, dates or times as a measurement does. */
export function hasManyValues(blocks: readonly Block[], field: number): boolean {
  const seen = new Set<number>();
  const isEnough = (value: number) => !Number.isNaN(value) && seen.add(value).size >= MANY_VALUES;
  const valueOf = (cell: string) => {
    const [number, date] = [readNumber(cell), readDate(cell)];
    // A packed 1,234 is a little over 1, so a spelled one must be too.
    if (number) return cell.includes(',') ? number.comma || number.point || 0 : number.point || number.comma || 0;
    return date ? date.dmy || date.mdy || 0 : readClock(cell);
  };
  return blocks.some((block) => {
    const piece = pieceOf(block, field);
    if (piece.kind === 'spellings') return spellingsOf(piece).some((cell) => isEnough(valueOf(cell)));
    const numbers = new NumberUnpacker(piece.packed);
    for (let row = 0; row < block.rowCount; row++) if (isEnough(numbers.next())) return true;
    return false;
  });
}
