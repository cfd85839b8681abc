import type { Reading } from '../core/experiment';
import type { Runner } from '../core/parallel';
import { assembleTable } from '../core/table/assemble';
import { CHUNK_SIZE, type ChunkSize } from '../core/table/chunks';
import type { Table } from '../core/table/table';
import { readBlocks } from './read-blocks';
import { garbageFor, releaseShared, roomFor } from './read-memory';
import type { Source } from './source';
import { garbageLimit } from './threads/collect';

async function readAndAssemble(source: Source, reading: Reading, runner: Runner, chunkSize: ChunkSize) {
  const limit = garbageLimit();
  const parsed = await readBlocks(source, reading, runner, chunkSize, limit);
  const { blocks, heap, planned, layout, fileBytes } = parsed;
  await releaseShared(parsed.heldBytes);
  const width = layout.header.length;
  const memory = { room: roomFor(fileBytes, width), limitGarbage: () => limit(garbageFor(width)) };
  return { table: assembleTable(blocks, heap, planned, layout, reading, runner.cancelled, memory), fileBytes };
}

/** Reads a delimited file into typed columns. The table is the same for any chunk size and number of threads. */
export async function readTable(
  source: Source,
  reading: Reading,
  runner: Runner,
  chunkSize = CHUNK_SIZE,
): Promise<Table> {
  const { table, fileBytes } = await readAndAssemble(source, reading, runner, chunkSize);
  await releaseShared(fileBytes);
  return table;
}
