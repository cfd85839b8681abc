import { parse } from 'csv-parse/sync';
import { findBoundaries, unclosedQuote, withoutRanges } from '../core/table/boundaries';
import type { Position } from '../core/table/chunks';
import { decodeLines } from '../core/table/encoding';
import type { Records } from '../core/table/rows';
import { bytesOf, type Content } from './read-content';

/** The cells of whole records of UTF-8. This is the one place where text becomes cells. */
export function parseRecords(bytes: Uint8Array, delimiter: string, firstLine: number): Records {
  // csv-parse counts a quoted CRLF as two lines, so lines come from the boundaries.
  const { lines, omit, openQuote } = findBoundaries(bytes, delimiter, firstLine, true);
  if (openQuote) throw unclosedQuote(openQuote.line);
  const kept = withoutRanges(bytes, omit);
  const buffer = Buffer.from(kept.buffer, kept.byteOffset, kept.length);
  // It also builds an Error for every ragged row, and most of that cost is the stack trace.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const cells = parse(buffer, {
      delimiter,
      // Left to itself it would take the first line end for the only kind, and merge rows at the others.
      record_delimiter: buffer.includes('\r') ? ['\r\n', '\n', '\r'] : '\n',
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
    });
    return { cells, lines };
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function readRecords(content: Content, range: Position & { end: number }, delimiter: string): Records {
  const bytes = bytesOf(content).read(range.start, range.end);
  if (content.encoding === 'utf-8') return parseRecords(bytes, delimiter, range.line);
  return parseRecords(
    new TextEncoder().encode(decodeLines(bytes, content.encoding, range.line)),
    delimiter,
    range.line,
  );
}
