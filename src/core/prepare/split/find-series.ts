import { rankColumn, type Ranks } from '../../table/ranks';
import { firstPositions } from '../../table/cells';
import { type Column, isOrdered } from '../../table/table';
import { namesLifeEvent, namesPeriod } from '../audit/name-hint';
import { type Outcomes, resemblance, scrambled } from './resemblance';
import { groupPositions } from '../../table/shuffle';

const LEAST_TIMES = 6;
/** Rows without a time are left out of a split by time. */
const MOST_UNTIMED = 0.05;
const LEAST_RESEMBLANCE = 0.2;
/** A pattern counts if it holds for this share of the rows, which allows for mistakes and gaps in the file. */
const NEARLY_ALL = 0.9;

export interface Series {
  column: Column;
  times: number;
  resemblance: number;
}

export const mayBeTime = (column: Column): boolean =>
  column.type === 'date' || (column.type === 'number' && !column.format?.clock && namesPeriod(column.name));

/** The column in whose order the targets of `rows` are most clearly autocorrelated, if there is one. */
export function findSeries(columns: Column[], rows: Uint32Array, outcomes: Outcomes): Series | undefined {
  return columns
    .filter((column) => mayBeTime(column) && !namesLifeEvent(column.name))
    .flatMap((column) => seriesBy(column, columns, rows, outcomes) ?? [])
    .filter((series) => series.resemblance >= LEAST_RESEMBLANCE)
    .sort((a, b) => b.resemblance - a.resemblance)[0];
}

function seriesBy(column: Column, columns: Column[], rows: Uint32Array, outcomes: Outcomes): Series | null {
  const ranks = rankColumn(column, rows);
  const times = ranks.values.length - 1;
  const timed = scrambled(firstPositions(rows.length).filter((position) => ranks.codes[position] > 0));
  if (times < LEAST_TIMES || timed.length < (1 - MOST_UNTIMED) * rows.length) return null;
  const moments = partition(timed, ranks.codes);
  const order = new Uint32Array(timed.length);
  moments.reduce((at, moment) => (order.set(moment, at), at + moment.length), 0);
  // If the earlier half of the rows all have the same target, a split by time would leave nothing to learn.
  if (order.subarray(0, order.length / 2).every((position) => outcomes.values[position] === outcomes.values[order[0]]))
    return null;

  const { isSteady, isUnbroken } = spacingOf(ranks);
  const isSingle = times >= NEARLY_ALL * timed.length;
  const units = isSingle ? undefined : unitsOf(columns, rows, moments, order);
  // A number named year or time may be a car's model year or a follow-up time. It counts as the time of observation
  // only if it advances within each unit of a panel, or in steady steps of one row each.
  const isSeries = units ? true : column.type === 'date' ? isSingle || isUnbroken : isSingle && isSteady;
  if (!isSeries) return null;
  return { column, times, resemblance: Math.max(resemblance([order], outcomes), resemblance(units ?? [], outcomes)) };
}

/** The positions that share each code, by ascending code and otherwise in their order. */
const partition = (positions: Uint32Array, codes: ArrayLike<number>): Uint32Array[] =>
  groupPositions(
    positions.length,
    positions.map((position) => codes[position]),
  ).map((places) => places.map((place) => positions[place]));

/** Whether the times come in equal steps, and whether they fill their span instead of lying in a few clumps. */
function spacingOf({ values }: Ranks): { isSteady: boolean; isUnbroken: boolean } {
  const gaps = values.slice(2).map((time, index) => time - values[index + 1]);
  const usual = gaps.toSorted()[gaps.length >> 1];
  return {
    isSteady: gaps.filter((gap) => Math.abs(gap - usual) < 0.1 * usual).length >= NEARLY_ALL * gaps.length,
    isUnbroken: usual * gaps.length >= 0.4 * (values[values.length - 1] - values[1]),
  };
}

/**
 * For panel data, such as countries by years, each unit's rows in time order. A unit has one row at nearly all times.
 */
function unitsOf(columns: Column[], rows: Uint32Array, moments: Uint32Array[], order: Uint32Array) {
  const fullest = moments.reduce((a, b) => (b.length > a.length ? b : a));
  for (const column of columns) {
    const cells = isOrdered(column) ? column.values : column.codes;
    const distinctIn = (moment: Uint32Array) => new Set(Array.from(moment, (position) => cells[rows[position]])).size;
    // Checking only the time with the most rows rules out most columns cheaply.
    if (distinctIn(fullest) < NEARLY_ALL * fullest.length) continue;
    const { codes, values } = rankColumn(column, rows);
    if ((values.length - 1) * moments.length > 2 * order.length) continue;
    const filled = moments.reduce((sum, moment) => sum + distinctIn(moment), 0);
    if (filled >= NEARLY_ALL * order.length) return partition(order, codes);
  }
  return undefined;
}
