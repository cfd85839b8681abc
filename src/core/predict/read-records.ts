import { InputError } from '../errors';
import { oncePer } from '../memo';
import type { Model } from '../model/model';
import { NoticedError } from '../notice';
import { type Habits, habitsOf } from '../read/infer/choose-format';
import { type BuiltColumn, judgeColumn, type JudgedType } from '../read/infer/column-plan';
import { blankCodes } from '../read/infer/ordered-column';
import { pieceOf } from '../read/infer/pieces';
import type { GivenFormats } from '../read/trained/fit';
import { readNewCell } from '../read/trained/new-rows';
import { isRefusal, trainedPlan } from '../read/trained/trained-plan';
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

/** A key that no record has is more likely misspelled than missing, and a file without the column is refused too. */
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

const hasMark = (value: unknown): boolean => typeof value === 'string' && /[.,]/.test(value);

/** A 2.5 among decimal commas was a slip in training, but the number 2.5 is none. */
const withPoint = (column: TrainedColumn): TrainedColumn =>
  column.format?.decimal === 'comma' ? { ...column, format: { ...column.format, decimal: 'point' } } : column;

/** Numbers that are numbers already need no parsing, unless they may be shares that were percentages, or times. */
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

/** A category's cell is read without regard to any other, so rows that come one by one read each known label once. */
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

/**
 * Reads records as the trained columns, by the plans that read a file's. Texts are taken to be written as in a file with
 * this delimiter. A number has a decimal point whatever the training file had, and says nothing about the texts.
 */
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
    const cells = values.map((value) => [cellOf(value, name)]);
    const rawColumn = (isSpelled: boolean) => ({
      name,
      field,
      pieces: [pieceOf(cells, 0, isSpelled, format?.missingCodes)],
    });
    const raw = rawColumn(type === 'category' || type === 'text');
    const judged = judgeColumn(raw, type, records.length);
    const isExact = type === 'number' && !values.some(hasMark);
    if (!isExact) voters.push(judged);
    return (habits) => {
      const [known, formats] = isExact ? [withPoint(column), { decimal: 'point' as const }] : [column, given];
      const plan = trainedPlan(known, judged.tally, habits, raw.pieces, formats);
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
