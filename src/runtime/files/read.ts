import type { Reading } from '../../core/experiment';
import type { Runner } from '../../core/parallel';
import type { BlockSource } from '../../core/read/blocks';
import { csvBlocks } from '../../core/read/csv/blocks';
import type { ChunkSize } from '../../core/read/csv/chunks';
import { type Csv, type Dialect, openCsv } from '../../core/read/csv/open-csv';
import { formatOf } from '../../core/read/file-format';
import { offerSample, TooLarge } from '../../core/read/limits';
import { buildTable } from '../../core/read/read-table';
import { sampleCsv } from '../../core/read/sample/sample-csv';
import { sampleGrid, sampleRowFile } from '../../core/read/sample/sample-grid';
import type { GivenFormats } from '../../core/read/trained/fit';
import { readNewRows } from '../../core/read/trained/new-rows';
import { type Grid, gridBlocks } from '../../core/read/typed/grid';
import { openSheet, type SheetChoice } from '../../core/read/typed/open-sheet';
import type { Table } from '../../core/table/table';
import type { TrainedColumn } from '../../core/table/trained-column';
import type * as Parsers from './parsers';
import { openParquet } from './read-parquet';
import { readSheets } from './read-workbook';
import type { Source } from './source';
import { withTextStream } from './source-stream';
import { bytesOf, slicesOf, textOf } from './source-text';

type FileDialect = Pick<Reading, 'encoding'> & Dialect & SheetChoice;

/** A file whose table has been found. `utf8` is its text, from which it can be copied. */
type OpenFile = { utf8: Uint8Array; csv: Csv } | { grid: Grid };

const parsersOf = (runner: Runner) => runner.load('parsers.cjs') as typeof Parsers;

type Stored = Exclude<Source, { kind: 'text' }>;

const isTyped = (source: Source): source is Stored =>
  source.kind !== 'text' && ['workbook', 'parquet'].includes(formatOf(source.name));

const parquetOf = (source: Stored, runner: Runner) => openParquet(slicesOf(source), parsersOf(runner), runner);

async function gridOf(source: Stored, choice: SheetChoice, runner: Runner): Promise<Grid> {
  if (formatOf(source.name) === 'parquet') return (await parquetOf(source, runner)).read();
  return openSheet(await readSheets(bytesOf(source), parsersOf(runner)), choice);
}

async function openFile(
  source: Source,
  dialect: FileDialect,
  runner: Runner,
  chunkSize?: ChunkSize,
): Promise<OpenFile> {
  if (isTyped(source)) return { grid: await gridOf(source, dialect, runner) };
  const utf8 = textOf(source, dialect.encoding);
  return { utf8, csv: openCsv(utf8, dialect, runner.cancelled, chunkSize) };
}

const blocksOf = (file: OpenFile): BlockSource => ('grid' in file ? gridBlocks(file.grid) : csvBlocks(file.csv));

async function readSample(source: Source, reading: Reading & { sample: number }, runner: Runner): Promise<Table> {
  if (!isTyped(source))
    return withTextStream(source, reading.encoding, runner, (stream) => sampleCsv(stream, reading, runner));
  if (formatOf(source.name) === 'parquet') return sampleRowFile(await parquetOf(source, runner), reading, runner);
  return sampleGrid(await gridOf(source, reading, runner), reading, runner);
}

/** Reads the requested sample, or else every row. If the file is too large for that, the error offers a sample. */
export async function readTable(
  source: Source,
  reading: Reading,
  runner: Runner,
  chunkSize?: ChunkSize,
): Promise<Table> {
  const { sample } = reading;
  if (sample !== undefined) return readSample(source, { ...reading, sample }, runner);
  try {
    return await buildTable(blocksOf(await openFile(source, reading, runner, chunkSize)), reading, runner);
  } catch (error) {
    // A workbook is held whole even for a sample.
    throw error instanceof TooLarge && formatOf(source.name) !== 'workbook' ? offerSample(error.reason) : error;
  }
}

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
