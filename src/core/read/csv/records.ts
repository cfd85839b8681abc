import { parse } from 'csv-parse/sync';
import type { Records } from '../layout/rows';
import { findBoundaries, unclosedQuote, withoutRanges } from './boundaries';
import type { Chunk, Position } from './chunks';

const [CR, QUOTE] = [13, 34];

/** This is the one place where text becomes cells. Options that the bytes do not need are off: each costs per byte. */
function parseCells(bytes: Uint8Array, delimiter: string): string[][] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // csv-parse builds an Error for every ragged row, and most of that cost is the stack trace.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return parse(buffer, {
      delimiter,
      // By default, csv-parse accepts only the first kind of line end that it meets, and merges rows at other kinds.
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

export function readRecords(
  text: Uint8Array,
  { start, end, line, isTidy, lines }: Position & Pick<Chunk, 'end'> & Partial<Chunk>,
  delimiter: string,
): Records {
  const bytes = text.subarray(start, end);
  if (!isTidy && !lines) return parseRecords(bytes, delimiter, line);
  const cells = isTidy ? parseCells(bytes, delimiter) : parseRecords(bytes, delimiter, line).cells;
  return { cells, lines: cells.map((_, record) => lines?.[record] ?? line + record) };
}
