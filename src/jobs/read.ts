import type { Reading } from '../core/experiment';
import { throwIfCancelled, type Runner, type Task } from '../core/parallel';
import { assembleTable } from '../core/table/assemble';
import { packBlock, type Block } from '../core/table/block';
import { CHUNK_SIZE, type Chunk } from '../core/table/chunks';
import { needsSpelling, planColumns } from '../core/table/column-plan';
import { dataRows, oddRowNotices, type OddRows } from '../core/table/data-rows';
import type { Layout } from '../core/table/layout';
import type { Table } from '../core/table/table';
import { openContent, type Content } from './read-content';
import { noRows, readLayout } from './read-layout';
import { readRecords } from './read-records';
import type { Source } from './source';

interface ChunkWork {
  content: Content;
  layout: Layout;
  chunks: Chunk[];
  /** Fields whose cells keep their text even where they are plain numbers. */
  spelled: Set<number>;
}

export const readChunks: Task<ChunkWork, { block: Block; odd: OddRows }> = {
  name: 'read-chunks',
  start:
    ({ content, layout, chunks, spelled }, cancelled) =>
    (item) => {
      throwIfCancelled(cancelled);
      const { rows, odd } = dataRows(readRecords(content, chunks[item], layout.delimiter), layout);
      return { block: packBlock(rows, layout.header.length, spelled), odd };
    },
};

/** Reads a delimited file into typed columns. The table is the same for any chunk size and number of threads. */
export async function readTable(
  source: Source,
  reading: Reading,
  runner: Runner,
  chunkSize = CHUNK_SIZE,
): Promise<Table> {
  const content = openContent(source, reading.encoding);
  const { layout, chunks } = readLayout(content, reading, runner.cancelled, chunkSize);
  const read = (some: Chunk[], spelled: Set<number>) =>
    runner.map(readChunks, { content, layout, chunks: some, spelled }, some.length, { label: 'Reading' });

  const parts = await read(chunks, new Set());
  const blocks = parts.map(({ block }) => block);
  const rowCount = blocks.reduce((sum, block) => sum + block.rowCount, 0);
  const notices = [
    ...layout.notices,
    ...oddRowNotices(
      parts.map(({ odd }) => odd),
      rowCount,
      layout,
    ),
  ];
  if (rowCount === 0) throw noRows();

  // A chunk that took for plain numbers what the whole column shows to be something else is read again.
  const plans = planColumns(blocks, layout, reading);
  const mistaken = plans.filter((plan) => blocks.some((block) => needsSpelling(block, plan)));
  const again = blocks.flatMap((block, index) => (mistaken.some((plan) => needsSpelling(block, plan)) ? [index] : []));
  if (again.length > 0) {
    const reread = await read(
      again.map((index) => chunks[index]),
      new Set(mistaken.map((plan) => plan.field)),
    );
    reread.forEach(({ block }, item) => (blocks[again[item]] = block));
  }
  return assembleTable(blocks, plans, { ...layout, notices }, reading, runner.cancelled);
}
