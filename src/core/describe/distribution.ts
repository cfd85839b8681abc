import { WEEKDAYS } from '../prepare/features/parts/date-parts';
import { formatFigure, isTime } from '../numbers';
import { formatDate } from '../table/cell-text';
import { countLevels, levelAt } from '../table/levels';
import { notationOf } from '../table/notation';
import { type Column, isOrdered, type LevelColumn, type OrderedColumn } from '../table/table';
import { plural } from '../words';
import { distinctLabels } from './groups';

export interface Bar {
  label: string;
  /** The bar's extent in the column's units. The bar of level i is centred on i. */
  from: number;
  to: number;
  /** The number of rows in each group. */
  counts: number[];
}

export interface Distribution {
  /** Empty if the value is missing in every row. */
  bars: Bar[];
  /** The minimum and maximum value, or null for labels. */
  ends: [string, string] | null;
  /** Whether each bar holds one level or whole number, so that points would hide one another. */
  discrete: boolean;
  /** How many different labels the rows have, or null for numbers and dates. */
  levels: number | null;
}

/** Some rows of the table, each with the index of its group. */
interface GroupedRows {
  rows: ArrayLike<number>;
  groups: ArrayLike<number>;
  groupCount: number;
}

interface Binning extends Omit<Distribution, 'bars'> {
  bars: Omit<Bar, 'counts'>[];
  /** The bar of a row, or -1 where its value is missing. */
  barOf: (row: number) => number;
}

const MOST_BINS = 24;
const LONGEST_LABEL = 120;
const DAY = 86_400_000;

export const clipped = (text: string): string =>
  text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;

/** A few levels keep their own order. If there are many, the most common come first and the rest share the last bar. */
function binLabels({ codes, levels, part }: LevelColumn, rows: ArrayLike<number>, mostLevels: number): Binning {
  const sizes = new Uint32Array(countLevels(levels) + 1);
  for (let i = 0; i < rows.length; i++) sizes[codes[rows[i]]]++;
  const seen: number[] = [];
  for (let code = 1; code < sizes.length; code++) if (sizes[code] > 0) seen.push(code);
  const dayOf = (code: number) => WEEKDAYS.indexOf(levelAt(levels, code - 1));
  if (part?.kind === 'weekday') seen.sort((a, b) => dayOf(a) - dayOf(b));
  const pools = seen.length > mostLevels;
  const named = pools ? seen.sort((a, b) => sizes[b] - sizes[a]).slice(0, mostLevels - 1) : seen;
  const labels = named.map((code) => clipped(levelAt(levels, code - 1)));
  if (pools) labels.push(plural(seen.length - named.length, 'other'));
  const places = new Int8Array(sizes.length).fill(named.length, 1).fill(-1, 0, 1);
  named.forEach((code, place) => (places[code] = place));
  const bars = labels.map((label, place) => ({ label, from: place - 0.5, to: place + 0.5 }));
  return { bars, ends: null, discrete: true, levels: seen.length, barOf: (row) => places[codes[row]] };
}

/** Dates are rounded to the second. */
function edgeLabels(column: OrderedColumn, edges: number[]): string[] {
  if (column.type === 'date') return edges.map((edge) => formatDate(Math.round(edge / 1000) * 1000));
  const notated = notationOf(column);
  return isTime(notated) ? edges.map((edge) => formatFigure(notated, edge)) : distinctLabels(edges, notated);
}

function binValues(column: OrderedColumn, rows: ArrayLike<number>): Binning {
  const { values, type } = column;
  const unit = type === 'date' ? DAY : 1;
  let [low, high, areWhole] = [Infinity, -Infinity, true];
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < low) low = value;
    if (value > high) high = value;
    if (areWhole && !Number.isInteger(value / unit) && !Number.isNaN(value)) areWhole = false;
  }
  if (low > high) return { bars: [], ends: null, discrete: false, levels: null, barOf: () => -1 };

  // Every bar spans the same number of whole numbers or days, or else the histogram would look jagged.
  const stepped = areWhole || low === high;
  const span = high - low + (stepped ? unit : 0);
  const width = stepped ? unit * Math.ceil(span / unit / MOST_BINS) : span / MOST_BINS;
  const count = stepped ? Math.ceil(span / width) : MOST_BINS;
  const starts = Array.from({ length: count }, (_, bin) => low + bin * width);
  const stops = starts.map((_, bin) => (bin === count - 1 ? high : starts[bin + 1] - (stepped ? unit : 0)));
  const edges = [...new Set([...starts, ...stops])];
  const labels = edgeLabels(column, edges);
  const name = (edge: number) => labels[edges.indexOf(edge)];
  const shift = stepped ? unit / 2 : 0;
  return {
    bars: starts.map((start, bin) => ({
      label: start === stops[bin] ? name(start) : `${name(start)} to ${name(stops[bin])}`,
      from: start - shift,
      to: start + width - shift,
    })),
    ends: [name(low), name(high)],
    discrete: areWhole && width === 1,
    levels: null,
    barOf: (row) => (Number.isNaN(values[row]) ? -1 : Math.min(count - 1, Math.floor((values[row] - low) / width))),
  };
}

export const binColumn = (column: Column, rows: ArrayLike<number>, mostLevels: number): Binning =>
  isOrdered(column) ? binValues(column, rows) : binLabels(column, rows, mostLevels);

/** Counts the rows by bar and group. Rows that lack the value are in no bar. */
export function countBars({ bars, barOf, ...rest }: Binning, { rows, groups, groupCount }: GroupedRows): Distribution {
  const counts = bars.map(() => new Array<number>(groupCount).fill(0));
  for (let i = 0; i < rows.length; i++) {
    const bar = barOf(rows[i]);
    if (bar >= 0) counts[bar][groups[i]]++;
  }
  return { ...rest, bars: bars.map((bar, index) => ({ ...bar, counts: counts[index] })) };
}
