import type { Runner } from '../../parallel';
import { matchColumns } from '../../table/names';
import type { Table } from '../../table/table';
import { requireColumns, type TrainedColumn } from '../../table/trained-column';
import { quoted } from '../../words';
import type { BlockSource } from '../blocks';
import { type BuiltColumn, judgeColumn } from '../infer/column-plan';
import { spellingPiece } from '../infer/pieces';
import { columnNames } from '../layout/column-names';
import { buildTable } from '../read-table';
import type { GivenFormats } from './fit';
import { isRefusal, trainedPlan } from './trained-plan';
import { NoticedError } from '../../notice';
import { say } from '../../wording';

/**
 * Reads a file's rows with the trained columns' types, names, units and spellings. A column that the file lacks is
 * absent from the table. A column that cannot be used gets a notice that passes `isRefusal`.
 */
export async function readNewRows(
  source: BlockSource,
  trained: readonly TrainedColumn[],
  given: GivenFormats,
  runner: Runner,
): Promise<Table> {
  const fields = matchColumns(
    { columns: columnNames(source.layout.header).map((name, field) => ({ name, field })) },
    trained.map(({ name }) => name),
  ).map((match) => match?.field);
  const byField: TrainedColumn[] = [];
  fields.forEach((field, index) => field !== undefined && (byField[field] = trained[index]));

  const table = await buildTable(source, { columns: [] }, runner, {
    byField,
    plan: (...evidence) => trainedPlan(...evidence, given),
  });
  const columns = new Map(table.columns.map((column) => [column.field, column]));
  return { ...table, columns: fields.flatMap((field) => columns.get(field ?? -1) ?? []) };
}

/** Reads one cell, such as a field of the form, just as it would be read in a file of its own. */
export function readNewCell(trained: TrainedColumn, cell: string): BuiltColumn {
  const raw = { name: trained.name, field: 0, pieces: [spellingPiece([[cell]], 0, trained.format?.missingCodes)] };
  const { tally } = judgeColumn(raw, trained.type, 1);
  const habits = { decimal: null, dateOrder: null, delimiter: '' };
  return trainedPlan(trained, tally, habits, raw.pieces, {}).build(raw, { lines: Uint32Array.of(1) });
}

/** Refuses new rows that lack one of these columns, or in which one cannot be used. */
export function requireUsable(table: Table, fileName: string, names: readonly string[]): void {
  requireColumns(table, fileName, names);
  const needed = new Set(names);
  const refusal = table.notices.find(
    (notice) => isRefusal(notice) && (notice.columns ?? [notice.column ?? '']).some((name) => needed.has(name)),
  );
  if (refusal) throw new NoticedError(say`In ${quoted(fileName)}, ${refusal}`, [refusal]);
}
