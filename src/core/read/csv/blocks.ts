import { type Task, throwIfCancelled } from '../../parallel';
import type { Block, BlockSource, FieldRules } from '../blocks';
import { pieceOf } from '../infer/pieces';
import { dataRows } from '../layout/data-rows';
import type { Csv } from './open-csv';
import { readRecords } from './records';

export const readChunks: Task<Csv & FieldRules, Block> = {
  name: 'read-chunks',
  start:
    ({ text, layout, chunks, isSpelled, missingCodes }, cancelled) =>
    (item) => {
      throwIfCancelled(cancelled);
      const { rows, odd } = dataRows(readRecords(text, chunks[item], layout.delimiter), layout);
      const pieces = layout.header.map((_, field) =>
        pieceOf(rows.cells, field, !!isSpelled[field], missingCodes[field]),
      );
      return { lines: Uint32Array.from(rows.lines), pieces, odd };
    },
};

/** A smaller file is read by one thread before another could start and compile the parser. */
const BYTES_WORTH_SHARING = 2 ** 22;

export const csvBlocks = (csv: Csv): BlockSource => ({
  layout: csv.layout,
  firstLines: csv.chunks.map(({ line }) => line),
  read(indexes, rules, runner) {
    const work = { ...csv, ...rules, chunks: indexes.map((index) => csv.chunks[index]) };
    const mostThreads = csv.text.length < BYTES_WORTH_SHARING ? 1 : Infinity;
    return runner.map(readChunks, work, indexes.length, { label: 'Reading', mostThreads });
  },
});
