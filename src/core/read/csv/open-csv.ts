import { InputError } from '../../errors';
import type { Reading } from '../../experiment';
import { type CancelFlag, throwIfCancelled } from '../../parallel';
import { findFooter, FOOTER_ROWS } from '../layout/footer';
import { readTop, type Top } from '../layout/header';
import { type Layout, layoutOf, noRows } from '../layout/layout';
import { type Row, rowsJudged, TOP_ROWS, toRows } from '../layout/rows';
import { checkCellCount, MOST_COLUMNS, tooManyColumns } from '../limits';
import { findBoundaries, unclosedQuote } from './boundaries';
import { type Chunk, CHUNK_SIZE, cutChunks, type Position, recordsFrom } from './chunks';
import {
  checkedDelimiter,
  declaredDelimiter,
  DELIMITERS,
  delimiterScore,
  isOneNameColumn,
  isOneNumberColumn,
  isSpaceSeparated,
  uncommented,
} from './delimiter';
import { withDoubledQuotes } from './escapes';
import { readRecords } from './records';

/** A delimited text whose table has been found and cut into chunks. */
export interface Csv {
  /** UTF-8, shared between threads. */
  text: Uint8Array;
  layout: Layout;
  chunks: Chunk[];
}

export type Dialect = Pick<Reading, 'delimiter' | 'header'>;

const HEAD_SIZE = { bytes: 2 ** 15, records: 12 };
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const HASH = 35;

/** Steps over a byte order mark and a `sep=` line. */
export function findStart(text: Uint8Array): { from: Position; declared?: string } {
  const start = BYTE_ORDER_MARK.every((byte, at) => text[at] === byte) ? BYTE_ORDER_MARK.length : 0;
  const declared = declaredDelimiter(text.subarray(start));
  if (!declared) return { from: { start, line: 1 } };
  return { from: { start: start + declared.length, line: 2 }, declared: declared.delimiter };
}

function likelyDelimiters(head: Uint8Array): string[] {
  if (isSpaceSeparated(head)) return [' '];
  return isOneNumberColumn(head) || isOneNameColumn(head) ? [';'] : DELIMITERS;
}

/** The first records, under whichever of the delimiters makes the best table of them. */
function readHead(text: Uint8Array, from: Position, given: string | undefined) {
  const delimiters = given ? [given] : likelyDelimiters(text.subarray(from.start, from.start + HEAD_SIZE.bytes));
  for (let size = HEAD_SIZE; ; size = { ...size, bytes: 8 * size.bytes }) {
    const heads = delimiters.map((delimiter) => {
      const { bytes, found } = recordsFrom(text, from, delimiter, size);
      return { delimiter, bytes, found, score: delimiterScore(bytes, found) };
    });
    const best = heads.reduce((a, b) => (b.score > a.score ? b : a));
    // A file of one column is read with a delimiter that splits nothing.
    const whole = heads.findLast(({ found }) => found.widths.every((width) => width === 1));
    const head = best.score > 0 ? best : (whole ?? best);
    const isInComments = head.bytes[head.found.starts.at(-HEAD_SIZE.records) ?? 0] === HASH;
    if (!isInComments || head.bytes.length !== size.bytes || size.bytes >= 2 ** 21) return head;
  }
}

type Stretch = Position & Pick<Chunk, 'records'>;

function readTail(text: Uint8Array, chunks: readonly Stretch[], delimiter: string, count: number): Row[] {
  let first = chunks.length;
  for (let records = 0; records < count && first > 0;) records += chunks[--first].records;
  const { start, line } = chunks[first];
  const { starts, lines } = findBoundaries(text.subarray(start), delimiter, line, true);
  const record = Math.max(0, starts.length - count);
  return toRows(readRecords(text, { start: start + starts[record], line: lines[record], end: text.length }, delimiter));
}

/** Finds the delimiter, the titles and the header from the start of a text. */
export function findTable(text: Uint8Array, dialect: Dialect) {
  const { from, declared } = findStart(text);
  const given = dialect.delimiter === undefined ? declared : checkedDelimiter(dialect.delimiter);
  const { delimiter, bytes, found } = readHead(text, from, given);
  if (found.openQuote?.broken) throw unclosedQuote(found.openQuote.line);
  const width = found.widths.reduce((most, cells) => Math.max(most, cells), 1);
  if (width > MOST_COLUMNS) throw tooManyColumns(found.lines[found.widths.indexOf(width)], width);

  const firstSplit = uncommented(bytes, found).find((record) => found.widths[record] > 1) ?? 0;
  const end = from.start + (found.starts[firstSplit + rowsJudged(TOP_ROWS, width)] ?? found.end);
  const rows = toRows(readRecords(text, { ...from, end }, delimiter));
  if (rows.length === 0) throw new InputError('The file is empty; choose a file that has rows of data.');
  const top = readTop(rows, dialect.header, delimiter);
  if (top.body.length === 0) throw noRows();

  const { line } = top.body[0];
  const firstRow = { start: from.start + found.starts[found.lines.indexOf(line)], line };
  return { delimiter, top, firstRow };
}

/** Finds the footer in the chunks that end a text. */
export function finishLayout(
  text: Uint8Array,
  chunks: readonly Stretch[],
  top: Top,
  delimiter: string,
  dialect: Dialect,
): Layout {
  const footer = findFooter(readTail(text, chunks, delimiter, rowsJudged(FOOTER_ROWS, top.width)), top);
  return layoutOf(top, footer, delimiter, dialect.header !== undefined);
}

/** Finds the table in a text and cuts its rows into chunks. Every error of quoting or size is refused here. */
export function openCsv(utf8: Uint8Array, dialect: Dialect, cancelled: CancelFlag, chunkSize = CHUNK_SIZE): Csv {
  const text = withDoubledQuotes(utf8);
  const { delimiter, top, firstRow } = findTable(text, dialect);
  const chunks = Array.from(cutChunks(text, firstRow, delimiter, chunkSize), ({ chunk }) => {
    throwIfCancelled(cancelled);
    return chunk;
  });
  const layout = finishLayout(text, chunks, top, delimiter, dialect);
  const records = chunks.reduce((sum, chunk) => sum + chunk.records, 0);
  checkCellCount(records, layout.header.length, text.length, layout.headerLine ?? firstRow.line);
  return { text, layout, chunks };
}
