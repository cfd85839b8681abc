import { parse } from 'csv-parse/sync';
import { passingRoom } from '../core/shared-arrays';
import { findBoundaries, unclosedQuote, withoutRanges } from '../core/table/boundaries';
import type { Chunk, Position } from '../core/table/chunks';
import { decodeLines } from '../core/table/encoding';
import type { Records } from '../core/table/rows';
import { passingBytesOf, type Content } from './read-content';

const [CR, QUOTE] = [13, 34];
const BATCH_BYTES = 2 ** 17;

/** This is the one place where text becomes cells. Options that the bytes do not need are off: each costs per byte. */
function parseCells(bytes: Uint8Array, delimiter: string): string[][] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // csv-parse builds an Error for every ragged row, and most of that cost is the stack trace.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return parse(buffer, {
      delimiter,
      // Left to itself it would take the first line end for the only kind, and merge rows at the others.
      record_delimiter: buffer.includes(CR) ? ['\r\n', '\n', '\r'] : '\n',
      quote: buffer.includes(QUOTE) ? '"' : null,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
    });
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The cells of whole records of UTF-8. */
export function parseRecords(bytes: Uint8Array, delimiter: string, firstLine: number): Records {
  // csv-parse counts a quoted CRLF as two lines, so lines come from the boundaries.
  const { lines, omit, openQuote } = findBoundaries(bytes, delimiter, firstLine, true);
  if (openQuote) throw unclosedQuote(openQuote.line);
  return { cells: parseCells(withoutRanges(bytes, omit), delimiter), lines };
}

const encoder = new TextEncoder();
const utf8Room = passingRoom();

/** A few records at a time, since their UTF-8 may be three times their size. */
function parseLegacyRecords(bytes: Uint8Array, encoding: string, delimiter: string, firstLine: number): Records {
  const { starts, lines } =
    bytes.length > BATCH_BYTES ? findBoundaries(bytes, delimiter, firstLine, true) : { starts: [], lines: [] };
  const parts: Records[] = [];
  for (let record = 1, start = 0, line = firstLine; start < bytes.length; record++) {
    const end = starts[record] ?? bytes.length;
    if (end - start < BATCH_BYTES && end < bytes.length) continue;
    const utf8 = utf8Room(3 * (end - start));
    let length = 0;
    decodeLines(
      bytes.subarray(start, end),
      encoding,
      line,
      (text) => (length += encoder.encodeInto(text, utf8.subarray(length)).written),
    );
    parts.push(parseRecords(utf8.subarray(0, length), delimiter, line));
    [start, line] = [end, lines[record]];
  }
  return { cells: parts.flatMap((part) => part.cells), lines: parts.flatMap((part) => part.lines) };
}

export function readRecords(
  content: Content,
  { start, end, line, isTidy }: Position & Pick<Chunk, 'end'> & Partial<Chunk>,
  delimiter: string,
): Records {
  const bytes = passingBytesOf(content).read(start, end);
  if (content.encoding !== 'utf-8') return parseLegacyRecords(bytes, content.encoding, delimiter, line);
  if (!isTidy) return parseRecords(bytes, delimiter, line);
  const cells = parseCells(bytes, delimiter);
  return { cells, lines: cells.map((_, record) => line + record) };
}
