import { readClock } from '../../cells/clock';
import { readDate } from '../../cells/dates';
import { isMissingSpelling, isPlaceholder } from '../../cells/missing';
import { readNumber } from '../../cells/number-shapes';
import { DOTTED_MONTH, HAS_COMMA, HAS_POINT, isDigitCode, mayBeNumberOrDate, unitName } from '../../cells/numbers';
import { forEachSpelling, type NumberPiece, ownNumber, type Piece } from './pieces';

/**
 * A column may use a word or two for missing, such as "not measured" and "refused". More words than that are levels.
 */
const MOST_GAP_WORDS = 2;
/** Shorter words are codes, as X and Y are among chromosome numbers. */
const SHORTEST_GAP_WORD = 3;
/** An answer such as 6-9, 70+ or <0.5, which stands where a number would. */
const RANGE = /^(\d+([.,]\d+)?\s?(\+|[-–]\s?\d+([.,]\d+)?)|[<>≤≥]=?\s?\d+([.,]\d+)?)$/;

/** How many cells of a column are of each kind. Missing cells and placeholders are in none. */
export class CellTally {
  numbers = 0;
  /** Numbers that can be read only with a decimal point, or only with a decimal comma. */
  point = 0;
  comma = 0;
  /** Ambiguous numbers like 1.234, and like 1,234. These are not exact counts: only zero or nonzero is reliable. */
  eitherPoint = 0;
  eitherComma = 0;
  /** Whether a number like 1.234,5 or 1.234.567 shows which mark groups thousands. */
  showsGrouping = false;
  /** Amounts marked DR, and CR. */
  debits = 0;
  credits = 0;
  /** Numbers like 08123. */
  digitCodes = 0;
  /**
   * Numbers like 3.2021, which may be months, and whether any has a leading zero (03.2021), which a number would not.
   */
  months = 0;
  hasPaddedMonth = false;
  dates = 0;
  /** Dates that can be read only day first, only month first, and differently each way. */
  dmy = 0;
  mdy = 0;
  eitherOrder = 0;
  /** The days, months and years of the `eitherOrder` dates, when read day first. */
  readonly openDates = { days: new Set<number>(), months: new Set<number>(), years: new Set<number>() };
  /** Whether some date is written with dots, which suggests that the day comes first. */
  hasDottedDate = false;
  /** `words` counts all other cells. Among them, `codes` look like V57 and `ranges` like 6-9. */
  words = 0;
  codes = 0;
  ranges = 0;
  /** The words that are like 14:30, and whether any is like 1:02:03, or like 59:30, which is no time of day. */
  clocks = 0;
  hasSeconds = false;
  hasLongClock = false;
  /** The spellings of the words, while they are few and have no digits; else null. */
  gapWords: readonly string[] | null = [];
  /** How many numbers have each currency, percent sign or unit. */
  readonly units = new Map<string, number>();

  addNumbers({ values, gaps, areDates, marks, sure }: NumberPiece): void {
    this[areDates ? 'dates' : 'numbers'] += values.length - gaps;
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
      if (cell.length > 3 && /[DC]r\.?$/i.test(cell)) this[/Dr\.?$/i.test(cell) ? 'debits' : 'credits'] += count;
      if (number.unit) this.units.set(unitName(number.unit), (this.units.get(unitName(number.unit)) ?? 0) + count);
      return;
    }
    const date = readDate(cell);
    if (date) {
      this.dates += count;
      if (Number.isNaN(date.mdy)) this.dmy += count;
      else if (Number.isNaN(date.dmy)) this.mdy += count;
      else if (date.dmy !== date.mdy) this.addOpenDate(new Date(date.dmy), count);
      this.hasDottedDate ||= /^\d\d?\./.test(cell);
    } else if (!isMissingSpelling(cell) && !isPlaceholder(cell)) {
      this.words += count;
      this.gapWords = null;
      if (!Number.isNaN(readClock(cell))) this.addClock(cell, count);
      else if (RANGE.test(cell)) this.ranges += count;
      else if (/^(\p{L}{1,4}[-./ ]?\d[\w.-]*|\d+\p{Lu}\w*)$/u.test(cell)) this.codes += count;
    }
  }

  /** Called for a number that is valid under only one decimal mark. */
  private noteMarks(cell: string, count: number): void {
    this.showsGrouping ||= /[.,]\d+[.,]/.test(cell);
    if (this.months + count < this.numbers || !DOTTED_MONTH.test(cell)) return;
    this.months += count;
    this.hasPaddedMonth ||= cell[0] === '0';
  }

  private addOpenDate(dayFirst: Date, count: number): void {
    this.eitherOrder += count;
    this.openDates.days.add(dayFirst.getUTCDate());
    this.openDates.months.add(dayFirst.getUTCMonth());
    this.openDates.years.add(dayFirst.getUTCFullYear());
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
export function tallyColumn(pieces: readonly Piece[], mostWords = Infinity): CellTally {
  const tally = new CellTally();
  for (const piece of pieces) {
    if (piece.kind === 'numbers') tally.addNumbers(piece);
    else {
      forEachSpelling(piece, (cell, rows, code) => {
        if (Number.isNaN(ownNumber(piece, cell, code))) tally.add(cell, rows);
        else tally.numbers += rows;
      });
    }
    if (tally.words - tally.clocks > mostWords) break;
  }
  return tally;
}
