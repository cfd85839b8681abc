import type { Reading } from '../core/experiment';
import { throwIfCancelled, type CancelFlag, type Runner, type Task } from '../core/parallel';
import { bytesOfBlocks, type Block, type FieldFlags } from '../core/table/block';
import type { Chunk, ChunkSize } from '../core/table/chunks';
import { needsSpelling, planColumns } from '../core/table/column-plan';
import { dataRows, oddRowNotices, type OddRows } from '../core/table/data-rows';
import { heapFor, type Heap } from '../core/table/heap';
import { setAside, type Layout } from '../core/table/layout';
import { checkCellCount, checkNames, checkRowSize } from '../core/table/limits';
import { packBlock } from '../core/table/pack-block';
import { countRows } from '../core/table/row-lines';
import { findTotalsLine } from '../core/table/totals-row';
import { fileSizeOf, heldBytesOf, openContent, type Content } from './read-content';
import { noRows, readLayout } from './read-layout';
import { beFrugalIfWide, garbageFor, holdYoungGeneration, threadsFor } from './read-memory';
import { readRecords } from './read-records';
import type { Source } from './source';
import { garbageLimit } from './threads/collect';

interface ChunkWork {
  content: Content;
  layout: Layout;
  chunks: Chunk[];
  heap: Heap;
  /** See `packBlock`. */
  spelled?: FieldFlags;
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
  const fileBytes = fileSizeOf(content);
  const { layout, chunks, firstLine, alphabet } = readLayout(content, reading, cancelled, chunkSize, {
    onHead(longest, width) {
      checkRowSize(longest, fileBytes, width);
      beFrugalIfWide(width, fileBytes);
    },
    onChunk(longest) {
      checkRowSize(longest, fileBytes);
    },
  });
  const records = chunks.reduce((sum, chunk) => sum + chunk.records, 0);
  const topLine = layout.headerLine ?? firstLine;
  checkNames(layout.header, topLine);
  checkCellCount(records, layout.header.length, content.size, topLine);
  const heap = heapFor(content.size, records * layout.header.length, alphabet);
  return { layout, chunks, heap };
}

/** Parses a whole file and plans its columns. The helper threads have ended by then, to make room for the columns. */
export async function readBlocks(
  source: Source,
  reading: Reading,
  runner: Runner,
  chunkSize: ChunkSize,
  limit: (mostBytes: number) => void,
) {
  const content = openContent(source, reading.encoding);
  const { layout, chunks, heap } = survey(content, reading, runner.cancelled, chunkSize);
  const [fileBytes, heldBytes, width] = [fileSizeOf(content), heldBytesOf(content), layout.header.length];
  const limitGarbage = () => limit(garbageFor(width));
  limitGarbage();
  let mostThreads = threadsFor(fileBytes, heldBytes, width, chunks);
  const tookHelpers = mostThreads > 1;
  const blocks: Block[] = [];
  const oddRows: OddRows[] = [];
  const read = async (isWanted: (index: number) => boolean, spelled?: FieldFlags) => {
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
  let planned = planColumns(blocks, layout, reading, limitGarbage);
  const totalsLine = findTotalsLine(blocks, planned.plans);
  if (totalsLine !== null) {
    layout.lastLine = totalsLine - 1;
    layout.notices.push(...setAside('footer-rows', 'the totals of the rows above', [totalsLine]));
    await read((index) => (chunks[index + 1]?.line ?? Infinity) > totalsLine);
    planned = planColumns(blocks, layout, reading, limitGarbage);
  }
  layout.notices.push(...oddRowNotices(oddRows, countRows(blocks), layout));
  if (countRows(blocks) === 0) throw noRows();

  // A chunk that took for plain numbers what the whole column shows to be something else is read again.
  const mistaken = planned.plans.filter((plan) => blocks.some((block) => needsSpelling(block, plan)));
  if (mistaken.length > 0) {
    const fewer = threadsFor(fileBytes, heldBytes + bytesOfBlocks(blocks), width, chunks);
    if (fewer < Math.min(mostThreads, runner.threads)) await runner.dismiss();
    mostThreads = fewer;
    const fields = new Uint8Array(width);
    for (const { field } of mistaken) fields[field] = 1;
    await read((index) => mistaken.some((plan) => needsSpelling(blocks[index], plan)), fields);
  }
  if (tookHelpers) await runner.dismiss();
  return { blocks, heap, planned, layout, fileBytes, heldBytes };
}
