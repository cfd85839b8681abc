import { type Runner, type Task, throwIfCancelled } from '../../parallel';
import { type Piece, pieceOf } from '../infer/pieces';
import { dataRows, type OddRows } from '../layout/data-rows';
import type { Csv } from './open-csv';
import { readRecords } from './records';

/** The rows of one chunk, with a piece for each column. */
export interface Block {
  lines: Uint32Array;
  pieces: Piece[];
  odd: OddRows;
}

/** For each field: whether its cells are kept as they are spelled, and which of them stand for missing. */
export interface FieldRules {
  isSpelled: Uint8Array;
  missingCodes: (readonly string[] | undefined)[];
}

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

/** One thread has read less than this before another has started and compiled the parser. */
const BYTES_WORTH_SHARING = 2 ** 22;

/** Parses the wanted chunks into their places among the blocks. */
export async function readBlocks(
  csv: Csv,
  rules: FieldRules,
  blocks: Block[],
  runner: Runner,
  isWanted: (index: number) => boolean = () => true,
): Promise<void> {
  const indexes = [...csv.chunks.keys()].filter(isWanted);
  if (indexes.length === 0) return;
  const work = { ...csv, ...rules, chunks: indexes.map((index) => csv.chunks[index]) };
  const mostThreads = csv.text.length < BYTES_WORTH_SHARING ? 1 : Infinity;
  const read = await runner.map(readChunks, work, indexes.length, { label: 'Reading', mostThreads });
  read.forEach((block, item) => (blocks[indexes[item]] = block));
}
