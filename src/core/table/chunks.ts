import { boundariesBefore, findBoundaries, unclosedQuote, type Boundaries } from './boundaries';
import { MOST_RECORD_BYTES, MOST_ROWS, recordTooLong, tooManyRows } from './limits';

/** Bytes that can be read from any offset, in an encoding whose ASCII characters are single bytes. */
export interface Bytes {
  size: number;
  read: (start: number, end: number) => Uint8Array;
}

/** The start of a record. */
export interface Position {
  start: number;
  line: number;
}

/** Whole records, which parse the same alone as within their file. */
export interface Chunk extends Position {
  end: number;
  records: number;
  /** Whether each line is one record with nothing to omit, so that its boundaries need not be found again. */
  isTidy: boolean;
}

export interface ChunkSize {
  bytes: number;
  /** A chunk grows to hold this many records, so that its cost for each column stays small in a wide file. */
  records: number;
  /** Past this, a chunk is content with fewer records. */
  roomyBytes?: number;
}

export const CHUNK_SIZE: ChunkSize = { bytes: 2 ** 16, records: 64 };
const ROOMY_BYTES = 2 ** 21;
/** With so much of each column, the cost of a piece no longer matters. */
const ROOMY_PIECE_BYTES = 2 ** 10;
/** A chunk's cells should die young, and however short they are, each takes room, and each record that of eight. */
const MANY_CELLS = 2 ** 14;
const RECORD_CELLS = 8;

/**
 * A wide file needs room for the cells of one chunk and for a piece of each column in every chunk. Their sum is least
 * where a chunk has about the square root of the rows.
 */
export const sizeForRows = (size: ChunkSize, rowCount: number, width: number): ChunkSize => ({
  ...size,
  records: Math.min(size.records, Math.ceil(Math.max(Math.sqrt(rowCount), (2 * MANY_CELLS) / width))),
  roomyBytes: Math.min(ROOMY_BYTES, Math.max(size.bytes, ROOMY_PIECE_BYTES * width)),
});

/** The records from a position on, with offsets counted from it. Stops early at a broken quote. */
export function recordsFrom(
  source: Bytes,
  from: Position,
  delimiter: string,
  size: ChunkSize,
): { bytes: Uint8Array; found: Boundaries } {
  const { roomyBytes = ROOMY_BYTES } = size;
  for (let length = size.bytes; ; length *= 2) {
    const end = Math.min(from.start + length, source.size);
    const bytes = source.read(from.start, end);
    const found = findBoundaries(bytes, delimiter, from.line, end === source.size);
    const isEnough = found.starts.length >= size.records || (length >= roomyBytes && 2 * found.end >= length);
    if (isEnough || end === source.size || found.openQuote?.broken) return { bytes, found };
    if (length - found.end <= MOST_RECORD_BYTES) continue;
    if (!found.openQuote) throw recordTooLong(found.nextLine);
    return { bytes, found: { ...found, openQuote: { ...found.openQuote, broken: true } } };
  }
}

/** Cuts a file into chunks from a position to its end, refusing it at the first fault in its structure. */
export function* cutChunks(
  source: Bytes,
  from: Position,
  delimiter: string,
  size = CHUNK_SIZE,
): Generator<{ chunk: Chunk; bytes: Uint8Array; found: Boundaries }> {
  const { roomyBytes = ROOMY_BYTES } = size;
  let rows = 0;
  let length = Math.min(size.bytes, MANY_CELLS / 2);
  for (let { start, line } = from; start < source.size;) {
    // The first chunk only shows how long the rows are; doubling up to its full size could overshoot.
    const least = { bytes: length, records: rows === 0 ? 1 : size.records, roomyBytes };
    const { bytes, found: all } = recordsFrom(source, { start, line }, delimiter, least);
    if (all.openQuote?.broken) throw unclosedQuote(all.openQuote.line);
    // The search for the end of a long row may have run far past it.
    const surplus =
      bytes.length > roomyBytes ? all.starts.findIndex((at, record) => record > 0 && at > roomyBytes) : -1;
    const found = surplus < 0 ? all : boundariesBefore(all, surplus);
    const records = found.starts.length;
    // The next rows are likely as long, and starting small again would scan them twice.
    const wanted = Math.max(1.25 * size.records, MANY_CELLS / Math.max(RECORD_CELLS, found.widths[0] ?? 0));
    const bytesFor = (count: number) => Math.ceil((found.end * count) / Math.max(1, records));
    length = Math.min(Math.max(Math.min(size.bytes, bytesFor(wanted)), bytesFor(1.1 * size.records)), roomyBytes);
    if (rows + records > MOST_ROWS) throw tooManyRows(found.lines[MOST_ROWS - rows]);
    const isTidy = found.omit.length === 0 && found.lines[records - 1] === line + records - 1;
    const chunk = { start, line, end: start + found.end, records, isTidy };
    if (records > 0) yield { chunk, bytes: bytes.subarray(0, found.end), found };
    rows += records;
    start += found.end;
    line = found.nextLine;
  }
}
