import { InputError } from '../errors';
import type { ProblemSettings } from '../experiment';
import type { Notice } from '../notice';
import { formatCount } from '../numbers';
import { sharedCopy } from '../shared-arrays';
import { cellText } from '../table/cell-text';
import { valuesAt } from '../table/cells';
import { linesOf } from '../table/lines';
import { findColumn } from '../table/names';
import { isOrdered, type OrderedColumn, type Table } from '../table/table';
import { say, setting } from '../wording';
import { plural, quoted } from '../words';
import type { Sample } from './problem';
import { effectiveRows } from './weights';
import { atPlaces } from '../table/origin';

type Named = Pick<ProblemSettings, 'weight' | 'target'>;

export function weightColumn(table: Table, { weight, target }: Named): OrderedColumn | undefined {
  if (weight === undefined) return undefined;
  const column = findColumn(table, weight);
  const refusal = (why: string) =>
    new InputError(
      say`${quoted(column.name)} ${why}, so it cannot weight the rows; choose another ${setting('weight')}.`,
    );
  if (column === findColumn(table, target)) throw refusal('is the target');
  if (!isOrdered(column) || column.type !== 'number') throw refusal('is not a column of numbers');
  return column;
}

/** The weights of these rows, to be spread into a sample. */
export function weightsAt(table: Table, settings: Named, rows: Uint32Array): Pick<Sample, 'weights'> {
  const column = weightColumn(table, settings);
  return column ? { weights: sharedCopy(Float64Array, valuesAt(column.values, rows)) } : {};
}

/** Drops the rows with zero weight. A missing or negative weight is an error. */
export function weighingRows(
  table: Table,
  settings: Named,
  all: Uint32Array,
): { rows: Uint32Array; notices: Notice[] } {
  const column = weightColumn(table, settings);
  if (!column) return { rows: all, notices: [] };
  const { values } = column;
  const name = quoted(column.name);
  const faulty = all.filter((row) => !(values[row] >= 0));
  if (faulty.length > 0) {
    const [row] = faulty;
    const fault = Number.isNaN(values[row]) ? 'is missing or not a number' : `is negative (${cellText(column, row)})`;
    const others = faulty.length > 1 ? `, and ${plural(faulty.length - 1, 'more row')} cannot be weighted either` : '';
    throw new InputError(
      say`The weight ${name} ${fault} ${atPlaces([table.lines[row]], 1, table.origin, column.field)}${others}; give every row a weight, or 0 to leave it out.`,
    );
  }
  const weightless = all.filter((row) => values[row] === 0);
  if (weightless.length === 0) return { rows: all, notices: [] };
  if (weightless.length === all.length) {
    throw new InputError(say`The weight ${name} is 0 in every row; choose another ${setting('weight')}.`);
  }
  const message = `${plural(weightless.length, 'row')} with a weight of 0 ${weightless.length === 1 ? 'was' : 'were'} left out.`;
  return {
    rows: all.filter((row) => values[row] > 0),
    notices: [
      { code: 'zero-weight', severity: 'info', column: column.name, message, lines: linesOf(table, weightless) },
    ],
  };
}

export const weightedNotice = ({ name }: OrderedColumn, train: Sample): Notice => ({
  code: 'weighted-rows',
  severity: 'info',
  column: name,
  message:
    `Training, scores, counts and shares are weighted by ${quoted(name)}. The ${plural(train.rows.length, 'training row')} ` +
    `have an effective sample size of ${formatCount(Math.round(effectiveRows(train)))}.`,
});
