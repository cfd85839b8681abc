import type { Reading } from '../experiment';
import type { Notice } from '../notice';
import { listOf, quoted } from '../words';
import { pieceOf, type Block } from './block';
import { columnNames } from './column-names';
import type { DateOrder } from './dates';
import type { Layout } from './layout';
import { HAS_COMMA, HAS_POINT, isMeasure, type Decimal } from './numbers';
import { columnFix, overridesByField, type CellFormat, type Override } from './overrides';
import { countRows } from './row-lines';
import type { ColumnType } from './table';
import { hasManyValues, tallyColumn, type Tally } from './tally';

/** How one column's cells are to be read. */
export interface ColumnPlan {
  name: string;
  field: number;
  /** 'labels' leaves the choice between category and text until the levels are known. */
  type: ColumnType | 'labels';
  isTypeGiven: boolean;
  decimal: Decimal;
  dateOrder: DateOrder;
  /** Whichever of those two any cell depends on, or that the numbers are written as clock times. */
  format?: CellFormat;
  notices: Notice[];
}

export const isOrderedPlan = ({ type }: ColumnPlan): boolean => type === 'number' || type === 'date';

const STRAY_SHARE = 0.05;
const CODE_SHARE = 0.002;

/** Whether the other cells are few enough to be slips among `count` numbers or dates. */
const areStrays = (others: number, count: number): boolean =>
  count >= 3 * others && others <= Math.max(3, STRAY_SHARE * (count + others));

const areMonths = ({ months, numbers }: Tally): boolean => months > 0 && months === numbers;

function judgeType(tally: Tally, isMeasurement: () => boolean): ColumnPlan['type'] {
  const { codes, digitCodes, point, comma, units, clocks } = tally;
  const months = areMonths(tally) && tally.hasPaddedMonth ? tally.months : 0;
  const [numbers, dates] = [tally.numbers - months, tally.dates + months];
  // A word that recurs among measurements says that there is none, in whatever language.
  const areGaps = tally.gapWords && tally.words > 0 && tally.words <= numbers + dates && isMeasurement();
  const words = areGaps ? 0 : tally.words;
  if (dates > 0 && areStrays(numbers + words, dates)) return 'date';
  // 59:30 beside 1:02:03 is in minutes, and would be read as hours.
  const areClocks = clocks > 0 && !(tally.hasSeconds && tally.hasLongClock);
  if (areClocks && areStrays(numbers + dates + words - clocks, clocks) && isMeasurement()) return 'number';
  const areCodes =
    codes > Math.max(1, CODE_SHARE * numbers) || (digitCodes > CODE_SHARE * numbers && point + comma === 0);
  // 5 kg is more than 500 g.
  const mixesMeasures = units.size > 1 && [...units].some(isMeasure);
  return numbers > 0 && !areCodes && !mixesMeasures && areStrays(dates + words, numbers) ? 'number' : 'labels';
}

/** What the rest of the file suggests where a column's own cells leave its format open. */
interface Habits {
  decimal: Decimal | null;
  dateOrder: DateOrder | null;
  delimiter: string;
}

function evident<Choice extends Decimal | DateOrder>(tallies: readonly Tally[], a: Choice, b: Choice): Choice | null {
  const lead = tallies.reduce((sum, tally) => sum + tally[a] - tally[b], 0);
  if (lead === 0) return tallies.some((tally) => tally[a] > 0) ? a : null;
  return lead > 0 ? a : b;
}

type Remark = (code: string, severity: Notice['severity'], message: string, fixes: [string, Override][]) => void;

/** Money of countries that write a thousand as 1.000. */
const COMMA_CURRENCY = /^(€|EUR|R\$|BRL)$/;

function chooseDecimal(tally: Tally, habits: Habits, remark: Remark): Decimal {
  const own = evident([tally], 'point', 'comma');
  const open = own ? tally[own === 'point' ? 'eitherComma' : 'eitherPoint'] : tally.eitherComma + tally.eitherPoint;
  // One 2,5 typed among values like 1.234 may be a slip, and would make every other value a thousand times larger.
  const isSettled = own && (tally.showsGrouping || tally[own] > STRAY_SHARE * tally.numbers);
  if (open === 0 || isSettled) return own ?? 'point';
  const hasCommas = own ? own === 'point' : tally.eitherComma > 0;
  const isCommaMoney = [...tally.units].some((unit) => COMMA_CURRENCY.test(unit));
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

function chooseDateOrder(tally: Tally, habits: Habits, remark: Remark): DateOrder {
  const own = evident([tally], 'dmy', 'mdy');
  if (own || tally.eitherOrder === 0) return own ?? 'dmy';
  const isDayFirst = tally.hasDottedDate || habits.delimiter === ';' || habits.decimal === 'comma';
  const dateOrder = habits.dateOrder ?? (isDayFirst ? 'dmy' : 'mdy');
  const other = dateOrder === 'dmy' ? 'mdy' : 'dmy';
  const words = { dmy: 'day first', mdy: 'month first' };
  remark(
    'ambiguous-date',
    'warning',
    `has dates whose days and months are all under 13; they were read ${words[dateOrder]}`,
    [
      [`Read them ${words[other]}`, { dateOrder: other }],
      [`Keep them ${words[dateOrder]}`, { dateOrder }],
    ],
  );
  return dateOrder;
}

function explainMonths(remark: Remark): void {
  remark('ambiguous-date', 'warning', 'has only numbers like 3.2021, which could be months and years', [
    ['Read them as dates', { type: 'date' }],
    ['Keep them as numbers', { type: 'number' }],
  ]);
}

function explainClocks(remark: Remark): void {
  remark('clock-times', 'info', 'has times, which were read as numbers; axes show 14:30 as 14.5', [
    ['Read it as a category', { type: 'category' }],
  ]);
}

function explainLabels({ numbers, dates, words, digitCodes }: Tally, remark: Remark): void {
  const asNumbers: Parameters<Remark>[3] = [['Read it as numbers', { type: 'number' }]];
  if (digitCodes > 0 && areStrays(words + dates, numbers)) {
    const why = 'has digits with leading zeros, or too many for a number, so it was read as codes';
    remark('digit-codes', 'info', why, asNumbers);
  } else if (numbers > words + dates) {
    remark(
      'mixed-column',
      'info',
      `mixes numbers ${words + dates > 0 ? 'with codes or words' : 'in different units'}, so it was read as labels`,
      asNumbers,
    );
  } else if (dates > words + numbers) {
    const why = 'mixes dates with other values, so it was read as labels';
    remark('mixed-column', 'info', why, [['Read it as dates', { type: 'date' }]]);
  }
}

function explainUnits(units: string[], remark: Remark): void {
  if (units.length === 0) return;
  const why = `was read as numbers without ${listOf(units.map(quoted), 'or')}, and nothing was converted`;
  const choices: Parameters<Remark>[3] = [['Read it as a category', { type: 'category' }]];
  if (units.length > 1) remark('mixed-units', 'warning', why, choices);
  else remark('units-dropped', 'info', why, choices);
}

/** Decides each column's type and format from all of its cells and from the user's overrides. */
export function planColumns(blocks: readonly Block[], layout: Layout, reading: Reading): ColumnPlan[] {
  const rowCount = countRows(blocks);
  const names = columnNames(layout.header);
  const overrides = overridesByField(reading, names);
  const columns = names.map((name, field) => {
    const override = overrides.get(field);
    const tally = tallyColumn(blocks, field, override?.type ? Infinity : rowCount / 2);
    return {
      name,
      field,
      override,
      tally,
      type: override?.type ?? judgeType(tally, () => hasManyValues(blocks, field)),
    };
  });
  const talliesOf = (type: ColumnType) => columns.filter((column) => column.type === type).map(({ tally }) => tally);
  const habits = {
    decimal: evident(talliesOf('number'), 'point', 'comma'),
    dateOrder: evident(talliesOf('date'), 'dmy', 'mdy'),
    delimiter: layout.delimiter,
  };
  return columns.map(({ name, field, override, tally, type }) => {
    const plan: ColumnPlan = {
      name,
      field,
      type,
      isTypeGiven: override?.type !== undefined,
      decimal: 'point',
      dateOrder: 'dmy',
      notices: [],
    };
    const remark: Remark = (code, severity, predicate, choices) => {
      const fixes = choices.map(([label, change]) => columnFix(reading, name, label, change));
      plan.notices.push({ code, severity, column: name, message: `${quoted(name)} ${predicate}.`, fixes });
    };
    if (type === 'number' && tally.clocks > tally.numbers) {
      if (!plan.isTypeGiven) explainClocks(remark);
      return { ...plan, format: { clock: true } };
    }
    if (type === 'labels') explainLabels(tally, remark);
    if (type === 'number' && !plan.isTypeGiven && areMonths(tally)) explainMonths(remark);
    if (type === 'date') plan.dateOrder = override?.dateOrder ?? chooseDateOrder(tally, habits, remark);
    if (type === 'number') plan.decimal = override?.decimal ?? chooseDecimal(tally, habits, remark);
    if (type === 'number' && !plan.isTypeGiven) explainUnits([...tally.units].sort(), remark);
    if (type === 'date' && tally.dmy + tally.mdy + tally.eitherOrder > 0) plan.format = { dateOrder: plan.dateOrder };
    if (type === 'number' && tally.point + tally.comma + tally.eitherPoint + tally.eitherComma > 0) {
      plan.format = { decimal: plan.decimal };
    }
    return plan;
  });
}

/** Whether a block holds as plain numbers some cells whose text the plan needs. */
export function needsSpelling(block: Block, plan: ColumnPlan): boolean {
  const piece = pieceOf(block, plan.field);
  if (piece.kind === 'spellings') return false;
  if (piece.areDates) return plan.type !== 'date';
  if (plan.format?.clock) return true;
  return plan.type !== 'number' || (piece.marks & (plan.decimal === 'point' ? HAS_COMMA : HAS_POINT)) !== 0;
}
