import { InputError } from '../errors';
import type { Reading } from '../experiment';
import type { Fix, Notice } from '../notice';
import { quoted } from '../words';
import { pieceOf, type Block } from './block';
import type { DateOrder } from './dates';
import type { Layout } from './layout';
import { columnNames } from './layout';
import { normalizeName } from './names';
import { HAS_COMMA, HAS_POINT, type Decimal } from './numbers';
import type { ColumnType } from './table';
import { tallyColumn, type Tally } from './tally';

type Override = Reading['columns'][number];

/** How one column's cells are to be read. */
export interface ColumnPlan {
  name: string;
  field: number;
  /** 'labels' leaves the choice between category and text until the levels are known. */
  type: ColumnType | 'labels';
  decimal: Decimal;
  dateOrder: DateOrder;
  notices: Notice[];
}

const overrideFor = (reading: Reading, name: string): Override | undefined =>
  reading.columns.findLast((column) => normalizeName(column.name) === normalizeName(name));

/** A fix that changes how one column is read and keeps every other choice. */
export function columnFix(reading: Reading, name: string, label: string, change: Omit<Override, 'name'>): Fix {
  const others = reading.columns.filter((column) => normalizeName(column.name) !== normalizeName(name));
  return { label, patch: { columns: [...others, { ...overrideFor(reading, name), name, ...change }] } };
}

const STRAY_SHARE = 0.05;
const CODE_SHARE = 0.002;

/** Whether the other cells are few enough to be slips among `count` numbers or dates. */
const areStrays = (others: number, count: number): boolean =>
  count >= 3 * others && others <= Math.max(3, STRAY_SHARE * (count + others));

function judgeType({ numbers, dates, words, codes, digitCodes, point, comma }: Tally): ColumnPlan['type'] {
  if (dates > 0 && areStrays(numbers + words, dates)) return 'date';
  const areCodes = codes > Math.max(1, CODE_SHARE * numbers) || (digitCodes > 0 && point + comma === 0);
  return numbers > 0 && !areCodes && areStrays(dates + words, numbers) ? 'number' : 'labels';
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

type Remark = (
  code: string,
  severity: Notice['severity'],
  message: string,
  fixes: [string, Omit<Override, 'name'>][],
) => void;

function chooseDecimal(tally: Tally, habits: Habits, remark: Remark): Decimal {
  const own = evident([tally], 'point', 'comma');
  if (own || tally.eitherComma + tally.eitherPoint === 0) return own ?? 'point';
  const hasCommas = tally.eitherComma > 0;
  const decimal = habits.decimal ?? (hasCommas && habits.delimiter === ';' ? 'comma' : 'point');
  // Nothing in an ordinary file hints that 1.234 could be a thousand.
  if (!hasCommas && decimal === 'point' && (habits.decimal || habits.delimiter !== ';')) return decimal;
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

function explainLabels({ numbers, dates, words, digitCodes }: Tally, remark: Remark): void {
  const asNumbers: Parameters<Remark>[3] = [['Read it as numbers', { type: 'number' }]];
  if (digitCodes > 0 && areStrays(words + dates, numbers)) {
    const why = 'has digits with leading zeros, or too many for a number, so it was read as codes';
    remark('digit-codes', 'info', why, asNumbers);
  } else if (numbers > words + dates) {
    remark('mixed-column', 'info', 'mixes numbers with codes or words, so it was read as labels', asNumbers);
  } else if (dates > words + numbers) {
    const why = 'mixes dates with other values, so it was read as labels';
    remark('mixed-column', 'info', why, [['Read it as dates', { type: 'date' }]]);
  }
}

function checkForced(name: string, type: ColumnType | undefined, { numbers, dates, words }: Tally): void {
  if ((type !== 'number' && type !== 'date') || numbers + dates + words === 0) return;
  if ((type === 'number' ? numbers : dates) > 0) return;
  const example = type === 'number' ? '12.5' : '2024-03-31';
  throw new InputError(
    `The column ${quoted(name)} has no ${type} such as ${example}, so it cannot be read as ${type}s; choose another type.`,
  );
}

/** Decides each column's type and format from all of its cells and from the user's overrides. */
export function planColumns(blocks: readonly Block[], layout: Layout, reading: Reading): ColumnPlan[] {
  const rowCount = blocks.reduce((sum, block) => sum + block.rowCount, 0);
  const overrides = new Map(reading.columns.map((column) => [normalizeName(column.name), column]));
  const columns = columnNames(layout.header).map((name, field) => {
    const override = overrides.get(normalizeName(name));
    const tally = tallyColumn(blocks, field, override?.type ? Infinity : rowCount / 2);
    checkForced(name, override?.type, tally);
    return { name, field, override, tally, type: override?.type ?? judgeType(tally) };
  });
  const talliesOf = (type: ColumnType) => columns.filter((column) => column.type === type).map(({ tally }) => tally);
  const habits = {
    decimal: evident(talliesOf('number'), 'point', 'comma'),
    dateOrder: evident(talliesOf('date'), 'dmy', 'mdy'),
    delimiter: layout.delimiter,
  };
  return columns.map(({ name, field, override, tally, type }) => {
    const plan: ColumnPlan = { name, field, type, decimal: 'point', dateOrder: 'dmy', notices: [] };
    const remark: Remark = (code, severity, predicate, choices) => {
      const fixes = choices.map(([label, change]) => columnFix(reading, name, label, change));
      plan.notices.push({ code, severity, column: name, message: `${quoted(name)} ${predicate}.`, fixes });
    };
    if (type === 'labels') explainLabels(tally, remark);
    if (type === 'date') plan.dateOrder = override?.dateOrder ?? chooseDateOrder(tally, habits, remark);
    if (type === 'number') plan.decimal = override?.decimal ?? chooseDecimal(tally, habits, remark);
    if (type === 'number' && tally.units.size > 1) {
      const why = `mixes ${[...tally.units].sort().join(' and ')}; the signs were dropped and nothing was converted`;
      remark('mixed-units', 'warning', why, [['Read it as a category', { type: 'category' }]]);
    }
    return plan;
  });
}

/** Whether a block holds as plain numbers some cells whose text the plan needs. */
export function needsSpelling(block: Block, plan: ColumnPlan): boolean {
  const piece = pieceOf(block, plan.field);
  if (piece.kind === 'spellings') return false;
  return plan.type !== 'number' || (piece.marks & (plan.decimal === 'point' ? HAS_COMMA : HAS_POINT)) !== 0;
}
