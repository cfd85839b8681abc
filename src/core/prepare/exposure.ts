import { InputError } from '../errors';
import type { Experiment } from '../experiment';
import type { Notice } from '../notice';
import { sharedCopy } from '../shared-arrays';
import { firstPositions, valuesAt } from '../table/cells';
import { LINES_SHOWN, linesOf } from '../table/lines';
import { findColumn } from '../table/names';
import type { Column, OrderedColumn, Table } from '../table/table';
import { trainedColumn } from '../table/trained-column';
import { say, setting } from '../wording';
import { plural, quoted } from '../words';
import type { Problem, Sample } from './problem';
import { type Target } from './target/target';
import { atPlaces } from '../table/origin';

// With an exposure, trees learn a rate: each row's count over its exposure, weighted by that exposure. The weighted
// Poisson deviance of the rates equals that of the counts, so the learners need no special case. Rates are converted
// back to counts for scoring.

export function exposureColumn(table: Table, name: string): OrderedColumn {
  const column = findColumn(table, name);
  if (column.type === 'number') return column;
  throw new InputError(
    say`The exposure ${quoted(column.name)} must hold numbers, such as years at risk; change ${setting('exposure')}.`,
  );
}

/** A list that holds the target's exposure column, or an empty list if it has none. */
export const exposureColumns = (table: Table, { exposure }: Target): Column[] =>
  exposure ? [exposureColumn(table, exposure.name)] : [];

/** Rejects an exposure unless the settings predict the target as a count. */
export function checkExposure(table: Table, target: Column, settings: Experiment): void {
  const { exposure, task, criterion = 'poisson' } = settings;
  if (exposure === undefined) return;
  if (exposureColumn(table, exposure) === target) {
    throw new InputError(say`${quoted(target.name)} cannot be its own exposure; change ${setting('exposure')}.`);
  }
  if (settings.weight !== undefined && findColumn(table, settings.weight) === findColumn(table, exposure)) {
    throw new InputError(
      say`An exposure weights its rows already; remove ${setting('weight')}, or name another column.`,
    );
  }
  if (target.type !== 'number' || task === 'classification' || settings.positive !== undefined) {
    throw new InputError(
      say`An exposure goes with a count, but ${quoted(target.name)} is not predicted as a number; choose a count, or remove ${setting('exposure')}.`,
    );
  }
  if (criterion !== 'poisson' && criterion !== 'squared-error') {
    throw new InputError(
      say`The criterion ${criterion} cannot learn a rate from an exposure; set ${setting('criterion')} to poisson.`,
    );
  }
}

/** Every table row's exposure. Throws if it is missing or negative in any of `rows`. */
export function exposuresIn(
  table: Table,
  name: string,
  rows = firstPositions(table.rowCount),
): OrderedColumn['values'] {
  const column = exposureColumn(table, name);
  const { values } = column;
  const wrong = rows.filter((row) => !(values[row] >= 0));
  if (wrong.length === 0) return values;
  const fault = values[wrong[0]] < 0 ? 'negative' : 'missing';
  const alike = wrong.filter((row) => values[row] < 0 === (fault === 'negative'));
  const where = atPlaces(linesOf(table, alike.subarray(0, LINES_SHOWN)), alike.length, table.origin, column.field);
  throw new InputError(
    say`The exposure ${quoted(column.name)} is ${fault} ${where}; give each row a number, 0 or more.`,
  );
}

/** Drops the rows with zero exposure, which carry no information about a rate. */
export function exposedRows(table: Table, name: string, rows: Uint32Array, notices: Notice[]): Uint32Array {
  const values = exposuresIn(table, name, rows);
  const unexposed = rows.filter((row) => values[row] === 0);
  const count = unexposed.length;
  if (count === 0) return rows;
  const column = findColumn(table, name).name;
  if (count === rows.length) {
    throw new InputError(say`The exposure ${quoted(column)} is 0 in every row; change ${setting('exposure')}.`);
  }
  notices.push({
    code: 'zero-exposure',
    severity: 'info',
    column,
    count,
    message: `${plural(count, 'row')} whose exposure ${quoted(column)} is 0 ${count === 1 ? 'was' : 'were'} left out.`,
    lines: linesOf(table, unexposed.subarray(0, LINES_SHOWN)),
  });
  return rows.filter((row) => values[row] > 0);
}

/** Converts a sample of counts to rates. `values` holds the exposure of every table row. */
export function asRates(sample: Sample, values: OrderedColumn['values']): Sample {
  const exposure = sharedCopy(Float64Array, valuesAt(values, sample.rows));
  const y = sample.y.map((count, at) => count / exposure[at]);
  const weights = exposure.map((amount, at) => amount * (sample.weights?.[at] ?? 1));
  return { ...sample, y: sharedCopy(Float64Array, y), weights: sharedCopy(Float64Array, weights), exposure };
}

export function withExposure(problem: Problem, name: string): Problem {
  const column = exposureColumn(problem.table, name);
  const unit = quoted(column.name);
  const message = `Nodes give rates per unit of ${unit}, and weight each row by its ${unit}. Predictions and scores are about counts.`;
  return {
    ...problem,
    target: { ...problem.target, exposure: trainedColumn(column) },
    train: asRates(problem.train, column.values),
    test: asRates(problem.test, column.values),
    leftOut: [...problem.leftOut, { column: column.name, reason: 'exposure' }],
    notices: [...problem.notices, { code: 'exposure', severity: 'info', column: column.name, message }],
  };
}

/** Converts a rate back to a count, and removes the rounding error if the count was whole. */
function countAt(rate: number, exposure: number): number {
  const count = rate * exposure;
  const whole = Math.round(count);
  return Math.abs(count - whole) < 1e-12 * count ? whole : count;
}

/** Undoes `asRates`, giving the counts and weights as they are in the file. */
export function asCounts({ y, weights, exposure }: Sample): Pick<Sample, 'y' | 'weights' | 'exposure'> {
  if (!exposure) return { y, weights };
  const own = weights?.map((weight, at) => weight / exposure[at]);
  return {
    y: y.map((rate, at) => countAt(rate, exposure[at])),
    weights: own?.some((weight) => weight !== 1) ? own : undefined,
    exposure,
  };
}

/** Converts predicted rates to counts. Without an exposure, it returns them unchanged. */
export const timesExposure = (rates: Float64Array, exposure: ArrayLike<number> | undefined): Float64Array =>
  exposure ? rates.map((rate, at) => rate * exposure[at]) : rates;

/** The target's column as the trees learn it: with an exposure, each table row's rate. */
export function learnedColumn({ table, target }: Problem): Column {
  const column = findColumn(table, target.name);
  if (!target.exposure || column.type !== 'number') return column;
  const { name, values: exposure } = exposureColumn(table, target.exposure.name);
  const values = Float64Array.from(column.values, (count, row) => (exposure[row] > 0 ? count / exposure[row] : NaN));
  return { ...column, name: `${column.name} per unit of ${name}`, values };
}
