import type { Reading } from '../experiment';
import type { Notice } from '../notice';
import { listOf, quoted } from '../words';
import { pieceOf, type Block } from './block';
import { columnNames } from './column-names';
import { ColumnNotices } from './column-notices';
import type { DateOrder } from '../cells/dates';
import type { Layout } from './layout';
import { HAS_COMMA, HAS_POINT, isMeasure, type Decimal } from '../cells/numbers';
import { columnFix, overridesByField, type Override } from './overrides';
import type { CellFormat } from '../cells/format';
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
  format: CellFormat | undefined;
}

export interface PlannedColumns {
  plans: ColumnPlan[];
  notices: ColumnNotices;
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

/** The choice that more cells allow alone, or the first on a tie; null where no cell tells. */
function evident<Choice extends Decimal | DateOrder>(
  votes: Record<Choice, number>,
  a: Choice,
  b: Choice,
): Choice | null {
  if (votes[a] + votes[b] === 0) return null;
  return votes[a] >= votes[b] ? a : b;
}

type Remark = (code: string, severity: Notice['severity'], message: string, fixes: [string, Override][]) => void;

/** Money of countries that write a thousand as 1.000. */
const COMMA_CURRENCY = /^(€|EUR|R\$|BRL)$/;

function chooseDecimal(tally: Tally, habits: Habits, remark: Remark): Decimal {
  const own = evident(tally, 'point', 'comma');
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
  const own = evident(tally, 'dmy', 'mdy');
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

/** Settles how the cells of a number or date column are written. */
function chooseFormat(plan: ColumnPlan, tally: Tally, override: Override, habits: Habits, remark: Remark): void {
  if (plan.type === 'date') {
    plan.dateOrder = override.dateOrder ?? chooseDateOrder(tally, habits, remark);
    if (tally.dmy + tally.mdy + tally.eitherOrder > 0) plan.format = { dateOrder: plan.dateOrder };
  } else if (tally.clocks > tally.numbers) {
    if (!plan.isTypeGiven) explainClocks(remark);
    plan.format = { clock: true };
  } else {
    if (!plan.isTypeGiven && areMonths(tally)) explainMonths(remark);
    plan.decimal = override.decimal ?? chooseDecimal(tally, habits, remark);
    if (!plan.isTypeGiven) explainUnits([...tally.units].sort(), remark);
    if (tally.point + tally.comma + tally.eitherPoint + tally.eitherComma > 0) plan.format = { decimal: plan.decimal };
  }
}

/** A tally takes more memory than a column of a wide file may, so the later ones are made again when needed. */
const MOST_TALLIES_KEPT = 2000;

/** Decides each column's type and format from all of its cells and from the user's overrides. */
export function planColumns(
  blocks: readonly Block[],
  layout: Layout,
  reading: Reading,
  limitGarbage: () => void,
): PlannedColumns {
  const rowCount = countRows(blocks);
  const names = columnNames(layout.header);
  const overrides = overridesByField(reading, names);
  const notices = new ColumnNotices();
  const remarkOn =
    (plan: ColumnPlan): Remark =>
    (code, severity, predicate, choices) => {
      const { name } = plan;
      const fixes = choices.map(([label, change]) => columnFix(reading, name, label, change));
      notices.add(plan, { code, severity, column: name, message: `${quoted(name)} ${predicate}.`, fixes });
    };
  const tallyOf = (field: number) => {
    limitGarbage();
    return tallyColumn(blocks, field, overrides.get(field)?.type ? Infinity : rowCount / 2);
  };

  const tallies: Tally[] = [];
  const votes = { point: 0, comma: 0, dmy: 0, mdy: 0 };
  const plans = names.map((name, field) => {
    const tally = tallyOf(field);
    if (field < MOST_TALLIES_KEPT) tallies.push(tally);
    const given = overrides.get(field)?.type;
    const type = given ?? judgeType(tally, () => hasManyValues(blocks, field));
    const plan: ColumnPlan = {
      name,
      field,
      type,
      isTypeGiven: !!given,
      decimal: 'point',
      dateOrder: 'dmy',
      format: undefined,
    };
    if (type === 'labels') explainLabels(tally, remarkOn(plan));
    if (type === 'number') for (const choice of ['point', 'comma'] as const) votes[choice] += tally[choice];
    if (type === 'date') for (const choice of ['dmy', 'mdy'] as const) votes[choice] += tally[choice];
    return plan;
  });
  const { delimiter } = layout;
  const habits = { decimal: evident(votes, 'point', 'comma'), dateOrder: evident(votes, 'dmy', 'mdy'), delimiter };
  for (const plan of plans) {
    if (!isOrderedPlan(plan)) continue;
    const { field } = plan;
    chooseFormat(plan, tallies[field] ?? tallyOf(field), overrides.get(field) ?? {}, habits, remarkOn(plan));
  }
  return { plans, notices };
}

/** Whether a block holds as plain numbers some cells whose text the plan needs. */
export function needsSpelling(block: Block, plan: ColumnPlan): boolean {
  const piece = pieceOf(block, plan.field);
  if (piece.kind === 'spellings') return false;
  if (piece.areDates) return plan.type !== 'date';
  if (plan.format?.clock) return true;
  return plan.type !== 'number' || (piece.marks & (plan.decimal === 'point' ? HAS_COMMA : HAS_POINT)) !== 0;
}
