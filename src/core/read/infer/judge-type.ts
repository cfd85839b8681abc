import { readClock } from '../../cells/clock';
import { readDate } from '../../cells/dates';
import { isMissingSpelling } from '../../cells/missing';
import { readNumber } from '../../cells/number-shapes';
import type { AddNotice } from './overrides';
import { firstCells, type Piece } from './pieces';
import { CellTally } from './tally';

export const STRAY_SHARE = 0.05;
const CODE_SHARE = 0.002;
/** With fewer distinct values, a column may be a scale such as "2", "4", "more", or a few time slots. */
const MANY_VALUES = 20;
/** A multiple-choice question has at most about this many combinations of answers. */
const MOST_COMBINATIONS = 200;

/** Whether the other cells are few enough to be typing mistakes among `count` numbers or dates. */
const areStrays = (others: number, count: number): boolean =>
  count >= 3 * others && others <= Math.max(3, STRAY_SHARE * (count + others));

export const areMonths = ({ months, numbers }: CellTally): boolean => months > 0 && months === numbers;

const isMeasurement = (pieces: readonly Piece[]): boolean =>
  firstCells(pieces, MANY_VALUES, (cell) => readNumber(cell) ?? readDate(cell) ?? readClock(cell) >= 0).length >=
  MANY_VALUES;

/** Whether cells such as "1", "3" and "1,2" are ascending lists of a few choices, rather than decimals such as 2,5. */
function areMultipleChoices(pieces: readonly Piece[]): boolean {
  const cells = firstCells(pieces, MOST_COMBINATIONS, (cell) => !isMissingSpelling(cell));
  if (cells.length >= MOST_COMBINATIONS || !cells.every((cell) => /^[1-9]\d?(,[1-9]\d?)*$/.test(cell))) return false;
  const lists = cells.map((cell) => cell.split(',').map(Number));
  const later = new Set(lists.flatMap((list) => list.slice(1)));
  const greatestFirst = Math.max(...lists.map(([first]) => first));
  return (
    lists.every((list) => list.every((choice, at) => at === 0 || choice > list[at - 1])) &&
    [...later].some((choice) => choice !== 5) &&
    Math.max(...later) <= greatestFirst + 1
  );
}

/** A card statement marks only its credits. Reading them as positive would give them the same sign as the debits. */
const hasUnmarkedDebits = ({ numbers, debits, credits }: CellTally): boolean =>
  debits === 0 && credits > 0 && 2 * credits < numbers;

/** The unit of most of the numbers, and how many have another. */
export function mainUnit({ units }: CellTally): { unit: string | undefined; others: number } {
  const [first, ...rest] = [...units].sort((a, b) => b[1] - a[1]);
  return { unit: first?.[0], others: rest.reduce((sum, [, count]) => sum + count, 0) };
}

/** 'levels' leaves the choice between category and text until the levels are known. */
export function judgeType(tally: CellTally, pieces: readonly Piece[]): 'number' | 'date' | 'levels' {
  const { codes, digitCodes, point, comma, clocks, ranges } = tally;
  const months = areMonths(tally) && tally.hasPaddedMonth ? tally.months : 0;
  const otherUnits = mainUnit(tally).others;
  const [numbers, dates] = [tally.numbers - months - otherUnits, tally.dates + months];
  // A word that recurs among measurements, in any language, stands for a missing value.
  const gaps = tally.gapWords && tally.words <= numbers + dates ? tally.words : 2 * ranges <= numbers ? ranges : 0;
  const words = tally.words + otherUnits - (gaps > 0 && isMeasurement(pieces) ? gaps : 0);
  if (dates > 0 && areStrays(numbers + words, dates)) return 'date';
  // 59:30 beside 1:02:03 is in minutes, and would be read as hours.
  const areClocks = clocks > 0 && !(tally.hasSeconds && tally.hasLongClock);
  if (areClocks && areStrays(numbers + dates + words - clocks, clocks) && isMeasurement(pieces)) return 'number';
  const areCodes =
    codes > Math.max(1, CODE_SHARE * numbers) ||
    (digitCodes > CODE_SHARE * numbers && point + comma === 0) ||
    hasUnmarkedDebits(tally) ||
    (comma > 0 && point === 0 && areMultipleChoices(pieces));
  return numbers > 0 && !areCodes && areStrays(dates + words, numbers) ? 'number' : 'levels';
}

function whyNoNumbers(tally: CellTally): string {
  if (tally.units.size > 1) return 'mixes numbers in different units';
  if (hasUnmarkedDebits(tally)) return 'mixes amounts marked CR with unmarked ones, whose sign is unknown';
  return tally.words + tally.dates > 0 ? 'mixes numbers with codes or words' : 'has lists of answers such as 1,2';
}

/** Says why a column that looks like numbers or dates was read as levels. */
export function explainLevels(tally: CellTally, remark: AddNotice): void {
  const { numbers, dates, words, digitCodes } = tally;
  const asNumbers: Parameters<AddNotice>[3] = [['Read it as numbers', { type: 'number' }]];
  if (digitCodes > 0 && areStrays(words + dates, numbers)) {
    const why = 'has digits with leading zeros, or too many for a number, so it was read as codes';
    remark('digit-codes', 'info', why, asNumbers);
  } else if (numbers > words + dates) {
    remark('mixed-column', 'info', `${whyNoNumbers(tally)}, so it was read as labels`, asNumbers);
  } else if (dates > words + numbers) {
    const why = 'mixes dates with other values, so it was read as labels';
    remark('mixed-column', 'info', why, [['Read it as dates', { type: 'date' }]]);
  }
}
