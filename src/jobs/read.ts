import type { Reading } from '../core/experiment';
import { throwIfCancelled, type CancelFlag, type Runner, type Task } from '../core/parallel';
import { assembleTable } from '../core/table/assemble';
import { packBlock, type Block } from '../core/table/block';
import { CHUNK_SIZE, type Chunk, type ChunkSize } from '../core/table/chunks';
import { needsSpelling, planColumns } from '../core/table/column-plan';
import { dataRows, oddRowNotices, type OddRows } from '../core/table/data-rows';
import { setAside, type Layout } from '../core/table/layout';
import { checkCellCount } from '../core/table/limits';
import { countRows } from '../core/table/row-lines';
import type { Table } from '../core/table/table';
import { heapFor, type Heap } from '../core/table/heap';
import { findTotalsLine } from '../core/table/totals-row';
import { fileSizeOf, openContent, type Content } from './read-content';
import { noRows, readLayout } from './read-layout';
import { garbageFor, holdYoungGeneration, releaseBlocks, roomFor, threadsFor } from './read-memory';
import { readRecords } from './read-records';
import type { Source } from './source';
import { garbageLimit } from './threads/collect';

interface ChunkWork {
  content: Content;
  layout: Layout;
  chunks: Chunk[];
  heap: Heap;
  /** See `packBlock`. */
  spelled?: Set<number>;
}

export const readChunks: Task<ChunkWork, { block: Block; odd: OddRows }> = {
  name: 'read-chunks',
  start({ content, layout, chunks, heap, spelled }, cancelled) {
    const limitGarbage = garbageLimit();
    return (item) => {
      throwIfCancelled(cancelled);
      holdYoungGeneration();
      limitGarbage(garbageFor(layout.header.length));
      const { rows, odd } = dataRows(readRecords(content, chunks[item], layout.delimiter), layout);
      return { block: packBlock(rows, layout.header.length, heap, spelled), odd };
    };
  },
};

/** All that is settled before the rows are parsed. The first rows, which may be very wide, go no further. */
function survey(content: Content, reading: Reading, cancelled: CancelFlag, chunkSize: ChunkSize) {
  holdYoungGeneration();
  const { layout, chunks, firstLine, alphabet } = readLayout(content, reading, cancelled, chunkSize);
  const records = chunks.reduce((sum, chunk) => sum + chunk.records, 0);
  checkCellCount(records, layout.header.length, content.size, layout.headerLine ?? firstLine);
  const heap = heapFor(content.size, records * layout.header.length, alphabet);
  return { layout, chunks, heap, mostThreads: threadsFor(fileSizeOf(content), 0, layout.header.length) };
}

/** Reads a delimited file into typed columns. The table is the same for any chunk size and number of threads. */
export async function readTable(
  source: Source,
  reading: Reading,
  runner: Runner,
  chunkSize = CHUNK_SIZE,
): Promise<Table> {
  const limit = garbageLimit();
  const content = openContent(source, reading.encoding);
  const { layout, chunks, heap, mostThreads } = survey(content, reading, runner.cancelled, chunkSize);
  const limitGarbage = () => limit(garbageFor(layout.header.length));
  limitGarbage();
  const blocks: Block[] = [];
  const oddRows: OddRows[] = [];
  const read = async (isWanted: (index: number) => boolean, spelled?: Set<number>) => {
    const indexes = [...chunks.keys()].filter(isWanted);
    const work = { content, layout, chunks: indexes.map((index) => chunks[index]), heap, spelled };
    const parts = await runner.map(readChunks, work, indexes.length, { label: 'Reading', mostThreads });
    parts.forEach(({ block, odd }, item) => {
      if (spelled) blocks[indexes[item]].respelled = { fields: spelled, block };
      else blocks[indexes[item]] = block;
      oddRows[indexes[item]] = odd;
    });
  };

  await read(() => true);
  limitGarbage();
  let plans = planColumns(blocks, layout, reading);
  const totalsLine = findTotalsLine(blocks, plans);
  if (totalsLine !== null) {
    layout.lastLine = totalsLine - 1;
    layout.notices.push(...setAside('footer-rows', 'the totals of the rows above', [totalsLine]));
    await read((index) => (chunks[index + 1]?.line ?? Infinity) > totalsLine);
    plans = planColumns(blocks, layout, reading);
  }
  layout.notices.push(...oddRowNotices(oddRows, countRows(blocks), layout));
  if (countRows(blocks) === 0) throw noRows();

  // A chunk that took for plain numbers what the whole column shows to be something else is read again.
  const mistaken = plans.filter((plan) => blocks.some((block) => needsSpelling(block, plan)));
  if (mistaken.length > 0) {
    const fields = new Set(mistaken.map((plan) => plan.field));
    await read((index) => mistaken.some((plan) => needsSpelling(blocks[index], plan)), fields);
  }
  if (mostThreads > 1) await runner.dismiss();
  const memory = { room: roomFor(fileSizeOf(content), layout.header.length), limitGarbage };
  const table = assembleTable([...blocks], heap, plans, layout, reading, runner.cancelled, memory);
  releaseBlocks(blocks, content.size);
  return table;
}
