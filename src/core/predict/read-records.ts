import { InputError } from '../errors';
import { oncePer } from '../memo';
import type { Model } from '../model/model';
import { NoticedError } from '../notice';
import { type Habits, habitsOf } from '../read/infer/choose-format';
import { type BuiltColumn, judgeColumn, type JudgedType } from '../read/infer/column-plan';
import { blankCodes } from '../read/infer/ordered-column';
import type { GivenFormats } from '../read/trained/fit';
import { readNewCell } from '../read/trained/new-rows';
import { isRefusal, trainedPlan } from '../read/trained/trained-plan';
import { packCells, typedPiece } from '../read/typed/typed-cells';
import { matchColumns } from '../table/names';
import type { Table } from '../table/table';
import type { TrainedColumn } from '../table/trained-column';
import { listOf, quoted } from '../words';
import { cellOf, keysOf, valueOf } from './records';

/** The columns that a model's features come from, and then its exposure if it has one. */
export const inputColumns = ({ model, columns }: { model: Model; columns: TrainedColumn[] }): TrainedColumn[] => [
  ...columns.slice(0, -1),
  ...(model.target.exposure ? [model.target.exposure] : []),
];

/** Each column's key in the records. A key that no record has is probably misspelled, so it is an error. */
function keysFor(records: readonly unknown[], trained: readonly TrainedColumn[]): string[] {
  const names = trained.map(({ name }) => name);
  const found = matchColumns({ columns: keysOf(records).map((name) => ({ name })) }, names);
  const absent = names.filter((_, at) => !found[at]).map(quoted);
  if (absent.length === 0) return found.map((match) => match?.name ?? '');
  const [what, them] = absent.length === 1 ? ['key', 'it'] : ['keys', 'them'];
  throw new InputError(
    `No record has the ${what} ${listOf(absent, 'and', 12)}; add ${them}, with null where a value is missing.`,
  );
}

/** A fast path for plain numbers, since planning a column takes longer than predicting. Null if it does not apply. */
function asNumbers({ name, type, format }: TrainedColumn, field: number, given: unknown[]): BuiltColumn | null {
  if (type !== 'number' || format?.unit === '%' || format?.clock) return null;
  const values = new Float64Array(given.length);
  for (const [row, value] of given.entries()) {
    const number = value ?? NaN;
    if (typeof number !== 'number' || Math.abs(number) === Infinity) return null;
    values[row] = number;
  }
  return {
    column: { name, type, field, format, values, missing: blankCodes(values, format?.missingCodes) },
    notices: [],
  };
}

/** Caches each known label's one-row column, for single records. A label is read the same whatever other cells hold. */
const labelColumns = oncePer(
  ({ labels = [] }: TrainedColumn) => new Map<unknown, BuiltColumn | null>(labels.map((label) => [label, null])),
);

function asLabel(trained: TrainedColumn, given: unknown[]): BuiltColumn | null {
  const [label] = given;
  if (given.length > 1 || typeof label !== 'string') return null;
  const known = labelColumns(trained);
  if (known.get(label) === null) known.set(label, readNewCell(trained, label));
  return known.get(label) ?? null;
}

/** Reads records as the trained columns, like a sheet's cells. `delimiter` hints at the decimal mark in strings. */
export function readRecordsAs(
  records: readonly unknown[],
  trained: readonly TrainedColumn[],
  given: GivenFormats,
  delimiter: string,
): Table {
  const keys = keysFor(records, trained);
  const lines = new Uint32Array(records.length).map((_, row) => row + 1);
  const voters: JudgedType[] = [];
  const builders = trained.map((column, field): ((habits: Habits) => BuiltColumn) => {
    const { name, type, format } = column;
    const values = records.map((record) => valueOf(record, keys[field]));
    const ready = asNumbers(column, field, values) ?? asLabel(column, values);
    if (ready) return () => ready;
    const cells = packCells(values.map((value) => (Number.isFinite(value) ? (value as number) : cellOf(value, name))));
    const rawColumn = (isSpelled: boolean) => ({
      name,
      field,
      pieces: [typedPiece(cells, isSpelled, format?.missingCodes)],
    });
    const raw = rawColumn(type === 'category' || type === 'text');
    const judged = judgeColumn(raw, type, records.length);
    voters.push(judged);
    return (habits) => {
      const plan = trainedPlan(column, judged.tally, habits, raw.pieces, given);
      const [piece] = raw.pieces;
      return plan.build(piece.kind === 'numbers' && !plan.takes(piece) ? rawColumn(true) : raw, { lines });
    };
  });
  const habits = habitsOf(voters, delimiter);
  const built = builders.map((build) => build(habits));
  const notices = built.flatMap(({ notices }) => notices);
  const refusal = notices.find(isRefusal);
  if (refusal) throw new NoticedError(refusal, [refusal]);
  return {
    rowCount: records.length,
    columns: built.map(({ column }) => column),
    lines,
    headerLine: null,
    delimiter,
    notices,
  };
}
