import type { Reading } from '../../core/experiment';
import type { Runner } from '../../core/parallel';
import type { ChunkSize } from '../../core/read/csv/chunks';
import { type Dialect, openCsv } from '../../core/read/csv/open-csv';
import { readCsvTable } from '../../core/read/read-table';
import type { GivenFormats } from '../../core/read/trained/fit';
import { readNewRows } from '../../core/read/trained/new-rows';
import type { Table } from '../../core/table/table';
import type { TrainedColumn } from '../../core/table/trained-column';
import type { Source } from './source';
import { textOf } from './source-text';

export const readTable = async (
  source: Source,
  reading: Reading,
  runner: Runner,
  chunkSize?: ChunkSize,
): Promise<Table> =>
  readCsvTable(openCsv(textOf(source, reading.encoding), reading, runner.cancelled, chunkSize), reading, runner);

/** How a file of new rows is written, as far as the user says. The model decides the rest. */
export type NewRowsDialect = Pick<Reading, 'encoding'> & Dialect & GivenFormats;

/** Reads a file as the trained columns; see `readNewRows`. `utf8` is its text, from which it can be copied. */
export async function readAsTrained(
  source: Source,
  trained: readonly TrainedColumn[],
  dialect: NewRowsDialect,
  runner: Runner,
) {
  const utf8 = textOf(source, dialect.encoding);
  const csv = openCsv(utf8, dialect, runner.cancelled);
  return { utf8, csv, table: await readNewRows(csv, trained, dialect, runner) };
}
