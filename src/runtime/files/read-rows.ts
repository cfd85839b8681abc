import type { Reading } from '../../core/experiment';
import type { Runner } from '../../core/parallel';
import { offerSample, TooLarge } from '../../core/read/limits';
import { sampleCsv } from '../../core/read/sample/sample-csv';
import type { Table } from '../../core/table/table';
import { readTable } from './read';
import type { Source } from './source';
import { withTextStream } from './source-stream';

/** The rows to train on: the sample that is asked for, or else all. A file that is too large is offered a sample. */
export async function readRows(source: Source, reading: Reading, runner: Runner): Promise<Table> {
  const { sample, encoding } = reading;
  if (sample === undefined) {
    return readTable(source, reading, runner).catch((error: unknown) => {
      throw error instanceof TooLarge ? offerSample(error.reason) : error;
    });
  }
  return withTextStream(source, encoding, runner, (stream) => sampleCsv(stream, { ...reading, sample }, runner));
}
