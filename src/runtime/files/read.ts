import type { Reading } from '../../core/experiment';
import type { Runner } from '../../core/parallel';
import type { BlockSource } from '../../core/read/blocks';
import { csvBlocks } from '../../core/read/csv/blocks';
import type { ChunkSize } from '../../core/read/csv/chunks';
import { type Csv, type Dialect, openCsv } from '../../core/read/csv/open-csv';
import { formatOf } from '../../core/read/file-format';
import { buildTable } from '../../core/read/read-table';
import type { GivenFormats } from '../../core/read/trained/fit';
import { readNewRows } from '../../core/read/trained/new-rows';
import { type Grid, gridBlocks } from '../../core/read/typed/grid';
import { openSheet, type SheetChoice } from '../../core/read/typed/open-sheet';
import type { Table } from '../../core/table/table';
import type { TrainedColumn } from '../../core/table/trained-column';
import type * as Parsers from './parsers';
import { readParquet } from './read-parquet';
import { readSheets } from './read-workbook';
import type { Source } from './source';
import { bytesOf, textOf } from './source-text';

type FileDialect = Pick<Reading, 'encoding'> & Dialect & SheetChoice;

/** A file whose table has been found. `utf8` is its text, from which it can be copied. */
type OpenFile = { utf8: Uint8Array; csv: Csv } | { grid: Grid };

async function openFile(
  source: Source,
  dialect: FileDialect,
  runner: Runner,
  chunkSize?: ChunkSize,
): Promise<OpenFile> {
  const format = formatOf(source.name);
  if (source.kind === 'text' || format === 'text' || format === 'gzip') {
    const utf8 = textOf(source, dialect.encoding);
    return { utf8, csv: openCsv(utf8, dialect, runner.cancelled, chunkSize) };
  }
  const bytes = bytesOf(source);
  const parsers = runner.load('parsers.cjs') as typeof Parsers;
  if (format === 'parquet') return { grid: await readParquet(bytes, parsers, runner.cancelled) };
  return { grid: openSheet(await readSheets(bytes, parsers), dialect) };
}

const blocksOf = (file: OpenFile): BlockSource => ('grid' in file ? gridBlocks(file.grid) : csvBlocks(file.csv));

export const readTable = async (
  source: Source,
  reading: Reading,
  runner: Runner,
  chunkSize?: ChunkSize,
): Promise<Table> => buildTable(blocksOf(await openFile(source, reading, runner, chunkSize)), reading, runner);

/** How a file of new rows is written, as far as the user says. The model decides the rest. */
export type NewRowsDialect = FileDialect & GivenFormats;

/** Reads a file as the trained columns; see `readNewRows`. */
export async function readAsTrained(
  source: Source,
  trained: readonly TrainedColumn[],
  dialect: NewRowsDialect,
  runner: Runner,
) {
  const file = await openFile(source, dialect, runner);
  return { file, table: await readNewRows(blocksOf(file), trained, dialect, runner) };
}
