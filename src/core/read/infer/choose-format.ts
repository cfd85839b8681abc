import type { DateOrder } from '../../cells/dates';
import type { CellFormat } from '../../cells/format';
import type { Decimal } from '../../cells/numbers';
import { quoted } from '../../words';
import { areMonths, mainUnit, STRAY_SHARE } from './judge-type';
import type { Override, AddNotice } from './overrides';
import { CellTally } from './tally';

/** What the rest of the file suggests where a column's own cells leave its format open. */
export interface Habits {
  decimal: Decimal | null;
  dateOrder: DateOrder | null;
  delimiter: string;
}

/** The reading that more of the unambiguous cells need, or the first on a tie; null if no cell is unambiguous. */
export function evident<Choice extends Decimal | DateOrder>(
  votes: Record<Choice, number>,
  a: Choice,
  b: Choice,
): Choice | null {
  if (votes[a] + votes[b] === 0) return null;
  return votes[a] >= votes[b] ? a : b;
}

/**
 * The decimal mark, if the cells prove it. A lone 2,5 among values like 1.234 does not: it may be a typo, and would
 * make every other value a thousand times larger.
 */
export function settledDecimal(tally: CellTally): Decimal | null {
  const own = evident(tally, 'point', 'comma');
  return own && (tally.showsGrouping || tally[own] > STRAY_SHARE * tally.numbers) ? own : null;
}

/** If one part of the ambiguous dates is constant over several years (01-02-2020, 01-03-2021), it is the day. */
export function monthlyOrder({ openDates: { days, months, years } }: CellTally): DateOrder | null {
  if (years.size < 2 || (days.size === 1) === (months.size === 1)) return null;
  return days.size === 1 ? 'dmy' : 'mdy';
}

export const ORDER_WORDS = { dmy: 'day first', mdy: 'month first' };

/** Currencies of countries that write a thousand as 1.000. */
const COMMA_CURRENCY = /^(€|R\$)$/;

function chooseDecimal(tally: CellTally, habits: Habits, remark: AddNotice): Decimal {
  const own = evident(tally, 'point', 'comma');
  const open = own ? tally[own === 'point' ? 'eitherComma' : 'eitherPoint'] : tally.eitherComma + tally.eitherPoint;
  if (open === 0 || settledDecimal(tally)) return own ?? 'point';
  const hasCommas = own ? own === 'point' : tally.eitherComma > 0;
  const isCommaMoney = [...tally.units.keys()].some((unit) => COMMA_CURRENCY.test(unit));
  const isCommaLikely = hasCommas ? habits.delimiter === ';' : isCommaMoney;
  const decimal = own ?? habits.decimal ?? (isCommaLikely ? 'comma' : 'point');
  // Nothing in an ordinary file hints that 1.234 could be a thousand.
  if (!hasCommas && decimal === 'point' && (habits.decimal || habits.delimiter === ',')) return decimal;
  const example = hasCommas ? '1,234' : '1.234';
  const meaning = (choice: Decimal) => (hasCommas === (choice === 'comma') ? 'a little over 1' : 'over a thousand');
  const other = decimal === 'point' ? 'comma' : 'point';
  remark(
    'ambiguous-number',
    'warning',
    `has numbers like ${example}, read as ${meaning(decimal)}; they could be ${meaning(other)}`,
    [
      [`Read ${example} as ${meaning(other)}`, { decimal: other }],
      [`Keep ${example} as ${meaning(decimal)}`, { decimal }],
    ],
  );
  return decimal;
}

function chooseDateOrder(tally: CellTally, habits: Habits, remark: AddNotice): DateOrder {
  const own = evident(tally, 'dmy', 'mdy');
  if (own || tally.eitherOrder === 0) return own ?? 'dmy';
  const isDayFirst = tally.hasDottedDate || habits.delimiter === ';' || habits.decimal === 'comma';
  const dateOrder = monthlyOrder(tally) ?? habits.dateOrder ?? (isDayFirst ? 'dmy' : 'mdy');
  const other = dateOrder === 'dmy' ? 'mdy' : 'dmy';
  remark(
    'ambiguous-date',
    monthlyOrder(tally) ? 'info' : 'warning',
    `has dates whose days and months are all under 13; they were read ${ORDER_WORDS[dateOrder]}`,
    [
      [`Read them ${ORDER_WORDS[other]}`, { dateOrder: other }],
      [`Keep them ${ORDER_WORDS[dateOrder]}`, { dateOrder }],
    ],
  );
  return dateOrder;
}

function explainMonths(remark: AddNotice): void {
  remark('ambiguous-date', 'warning', 'has only numbers like 3.2021, which could be months and years', [
    ['Read them as dates', { type: 'date' }],
    ['Keep them as numbers', { type: 'number' }],
  ]);
}

function explainClocks(remark: AddNotice): void {
  remark('clock-times', 'info', 'has times, which were read as numbers', [
    ['Read it as a category', { type: 'category' }],
  ]);
}

export function habitsOf(columns: readonly { type: string; tally: CellTally }[], delimiter: string): Habits {
  const votes = { point: 0, comma: 0, dmy: 0, mdy: 0 };
  for (const { type, tally } of columns) {
    if (type === 'number') for (const choice of ['point', 'comma'] as const) votes[choice] += tally[choice];
    if (type === 'date') for (const choice of ['dmy', 'mdy'] as const) votes[choice] += tally[choice];
  }
  return { decimal: evident(votes, 'point', 'comma'), dateOrder: evident(votes, 'dmy', 'mdy'), delimiter };
}

export function chooseDateFormat(tally: CellTally, override: Override, habits: Habits, remark: AddNotice): CellFormat {
  const dateOrder = override.dateOrder ?? chooseDateOrder(tally, habits, remark);
  return tally.dmy + tally.mdy + tally.eitherOrder > 0 ? { dateOrder } : {};
}

export function chooseNumberFormat(
  tally: CellTally,
  override: Override,
  habits: Habits,
  remark: AddNotice,
): CellFormat {
  if (tally.clocks > tally.numbers) {
    if (!override.type) explainClocks(remark);
    return { clock: true };
  }
  if (!override.type && areMonths(tally)) explainMonths(remark);
  const decimal = override.decimal ?? chooseDecimal(tally, habits, remark);
  const { unit } = mainUnit(tally);
  if (!override.type && unit) {
    const why = `was read as numbers without ${quoted(unit)}, and nothing was converted`;
    remark('units-dropped', 'info', why, [['Read it as a category', { type: 'category' }]]);
  }
  const hasMarks = tally.point + tally.comma + tally.eitherPoint + tally.eitherComma > 0;
  return { ...(hasMarks && { decimal }), ...(unit && { unit }) };
}
