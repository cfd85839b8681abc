import { MOST_RECORD_BYTES, MOST_ROWS, recordTooLong, tooManyRows } from '../limits';
import { type Boundaries, findBoundaries, unclosedQuote } from './boundaries';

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
  /** The line of each record, in a sample, whose records are not consecutive. */
  lines?: Uint32Array;
}

export interface ChunkSize {
  bytes: number;
  /** A chunk grows to hold this many records, so that its cost for each column stays small in a wide file. */
  records: number;
}

export const CHUNK_SIZE: ChunkSize = { bytes: 2 ** 16, records: 64 };
/** A chunk stops growing at this size, even if it has fewer records than `ChunkSize` asks for. */
const ROOMY_BYTES = 2 ** 21;

/** The records from a position on, with offsets counted from it. Stops early at a broken quote. */
export function recordsFrom(
  text: Uint8Array,
  from: Position,
  delimiter: string,
  size: ChunkSize,
): { bytes: Uint8Array; found: Boundaries } {
  for (let length = size.bytes; ; length *= 2) {
    const bytes = text.subarray(from.start, from.start + length);
    const isLast = from.start + length >= text.length;
    const found = findBoundaries(bytes, delimiter, from.line, isLast);
    const isEnough = found.starts.length >= size.records || (length >= ROOMY_BYTES && 2 * found.end >= length);
    if (isEnough || isLast || found.openQuote?.broken) return { bytes, found };
    if (length - found.end < MOST_RECORD_BYTES) continue;
    if (!found.openQuote) throw recordTooLong(found.nextLine);
    return { bytes, found: { ...found, openQuote: { ...found.openQuote, broken: true } } };
  }
}

/** Cuts a text into chunks from a position to its end, refusing it at the first error in its structure. */
export function* cutChunks(
  text: Uint8Array,
  from: Position,
  delimiter: string,
  size = CHUNK_SIZE,
): Generator<{ chunk: Chunk; found: Boundaries }> {
  for (let { start, line } = from, rows = 0, { bytes } = size; start < text.length;) {
    const { found } = recordsFrom(text, { start, line }, delimiter, { ...size, bytes });
    if (found.openQuote?.broken) throw unclosedQuote(found.openQuote.line);
    const records = found.starts.length;
    if (rows + records > MOST_ROWS) throw tooManyRows(found.lines[MOST_ROWS - rows]);
    const isTidy = found.omit.length === 0 && found.lines[records - 1] === line + records - 1;
    if (records > 0) yield { chunk: { start, line, end: start + found.end, records, isTidy }, found };

    // The next rows are likely as long, and starting small again would scan them twice.
    bytes = Math.max(size.bytes, Math.min(ROOMY_BYTES, Math.ceil((1.1 * size.records * found.end) / (records || 1))));
    rows += records;
    start += found.end;
    line = found.nextLine;
  }
}
