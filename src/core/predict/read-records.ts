import { InputError } from '../errors';
import type { Model } from '../model/model';
import { NoticedError } from '../notice';
import { habitsOf } from '../read/infer/choose-format';
import { judgeColumn } from '../read/infer/column-plan';
import { pieceOf } from '../read/infer/pieces';
import type { GivenFormats } from '../read/trained/fit';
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
  const cells = records.map((record) => keys.map((key) => cellOf(record, key)));
  const lines = new Uint32Array(records.length).map((_, row) => row + 1);
  const rawColumn = (field: number, isSpelled: boolean) => {
    const { name, format } = trained[field];
    return { name, field, pieces: [pieceOf(cells, field, isSpelled, format?.missingCodes)] };
  };
  const judged = trained.map(({ type }, field) => {
    const raw = rawColumn(field, type === 'category' || type === 'text');
    const isExact = type === 'number' && !records.some((record) => hasMark(valueOf(record, keys[field])));
    return { raw, isExact, type, tally: judgeColumn(raw, type, records.length).tally };
  });
  const habits = habitsOf(
    judged.filter(({ isExact }) => !isExact),
    delimiter,
  );
  const built = judged.map(({ raw, tally, isExact }, field) => {
    const column = isExact ? withoutSlips(trained[field]) : trained[field];
    const plan = trainedPlan(column, tally, habits, raw.pieces, isExact ? { decimal: 'point' } : given);
    const [piece] = raw.pieces;
    return plan.build(piece.kind === 'numbers' && !plan.takes(piece) ? rawColumn(field, true) : raw, { lines });
  });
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

/** A 2.5 among decimal commas was a slip in training, but the number 2.5 is none. */
const withoutSlips = (column: TrainedColumn): TrainedColumn =>
  column.format?.decimal === 'comma' ? { ...column, format: { ...column.format, decimal: 'point' } } : column;
