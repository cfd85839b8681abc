import { isUtf8 } from 'node:buffer';
import { InputError } from '../core/errors';
import type { Reading } from '../core/experiment';
import { throwIfCancelled, type CancelFlag } from '../core/parallel';
import { type Alphabet, LetterCollector } from '../core/table/alphabet';
import { type Boundaries, findBoundaries, unclosedQuote } from '../core/table/boundaries';
import { CHUNK_SIZE, cutChunks, recordsFrom, sizeForRows, type Chunk, type Position } from '../core/table/chunks';
import {
  checkedDelimiter,
  declaredDelimiter,
  DELIMITERS,
  delimiterScore,
  isOneNameColumn,
  isOneNumberColumn,
  isSpaceSeparated,
  uncommented,
} from '../core/table/delimiter';
import { decodeLines, wrongEncoding } from '../core/table/encoding';
import { findFooter, FOOTER_ROWS } from '../core/table/footer';
import { readTop } from '../core/table/header';
import { layoutOf, type Layout } from '../core/table/layout';
import { MOST_COLUMNS, tooManyColumns } from '../core/table/limits';
import { toRows, type Row } from '../core/table/rows';
import { bytesOf, passingBytesOf, type Content } from './read-content';
import { readRecords } from './read-records';

const HEAD_SIZE = { bytes: 2 ** 15, records: 12 };
const TOP_ROWS = 60;
/** The top and the bottom of a wide file are judged from fewer rows, since all their cells are held at once. */
const JUDGED_CELLS = 2 ** 17;
const LEAST_JUDGED_ROWS = 8;
/** Footers are short, so a few long rows of data above them are enough. */
const TAIL_BYTES = 3 * 2 ** 20;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

export const noRows = (): InputError =>
  new InputError('The file has column names but no rows of data; add rows under the names or choose another file.');

/** Steps over a byte order mark and a `sep=` line. */
export function findStart(content: Content): { from: Position; declared?: string } {
  const head = bytesOf(content).read(0, Math.min(content.size, 1024));
  const hasMark = BYTE_ORDER_MARK.every((byte, at) => head[at] === byte);
  if (hasMark && content.encoding !== 'utf-8') throw wrongEncoding(content.encoding, 1);
  const start = hasMark ? BYTE_ORDER_MARK.length : 0;
  const declared = declaredDelimiter(head.subarray(start));
  if (!declared) return { from: { start, line: 1 } };
  return { from: { start: start + declared.length, line: 2 }, declared: declared.delimiter };
}

function likelyDelimiters(content: Content, { start }: Position): string[] {
  const head = bytesOf(content).read(start, Math.min(content.size, start + HEAD_SIZE.bytes));
  if (isSpaceSeparated(head)) return [' '];
  return isOneNumberColumn(head) || isOneNameColumn(head) ? [';'] : DELIMITERS;
}

/** The first records, under whichever of the delimiters makes the best table of them. The bytes are passing. */
function readHead(content: Content, from: Position, delimiters: readonly string[]) {
  for (let size = HEAD_SIZE; ; size = { ...size, bytes: 8 * size.bytes }) {
    const heads = delimiters.map((delimiter) => {
      const { bytes, found } = recordsFrom(passingBytesOf(content), from, delimiter, size);
      return { delimiter, length: bytes.length, found, score: delimiterScore(bytes, found) };
    });
    const best = heads.reduce((a, b) => (b.score > a.score ? b : a));
    // A file of one column is read with a delimiter that splits nothing.
    const whole = heads.findLast(({ found }) => found.widths.every((width) => width === 1));
    const head = best.score > 0 ? best : (whole ?? best);
    const bytes = passingBytesOf(content).read(from.start, from.start + head.length);
    const lastStart = head.found.starts.at(-HEAD_SIZE.records) ?? 0;
    const isStillInComments = bytes[lastStart] === 35 && bytes.length === size.bytes && size.bytes < 2 ** 21;
    if (!isStillInComments) return { ...head, bytes };
  }
}

const rowsJudged = (wanted: number, width: number): number =>
  Math.min(wanted, Math.max(LEAST_JUDGED_ROWS, Math.floor(JUDGED_CELLS / width)));

function readTail(content: Content, chunks: readonly Chunk[], delimiter: string, count: number): Row[] {
  let first = chunks.length;
  for (let records = 0, size = 0; records < count && size < TAIL_BYTES && first > 0;) {
    const chunk = chunks[--first];
    records += chunk.records;
    size += chunk.end - chunk.start;
  }
  const { end } = chunks[chunks.length - 1];
  const { start, line } = chunks[first];
  const { starts, lines } = findBoundaries(passingBytesOf(content).read(start, end), delimiter, line, true);
  const record = Math.max(0, starts.length - count);
  return toRows(readRecords(content, { start: start + starts[record], line: lines[record], end }, delimiter));
}

type Longest = Boundaries['longest'];

/** Refuses records that do not fit their encoding, and gives about the size of the longest as UTF-8. */
function checkText(
  bytes: Uint8Array,
  { end, longest }: Boundaries,
  line: number,
  encoding: string,
  letters: LetterCollector,
): Longest {
  if (encoding === 'utf-8' && isUtf8(bytes.subarray(0, end))) return longest;
  let size = 0;
  decodeLines(bytes.subarray(0, end), encoding, line, (text) => {
    letters.add(text);
    size += Buffer.byteLength(text);
  });
  return { ...longest, bytes: (longest.bytes * size) / end };
}

/** Hears of the longest record of each part of a file before that part is parsed. */
interface LayoutWatcher {
  onHead: (longest: Longest, width: number) => void;
  onChunk: (longest: Longest) => void;
}

/** Finds the table in its file and cuts its rows into chunks. Every fault of encoding or quoting is refused here. */
export function readLayout(
  content: Content,
  reading: Reading,
  cancelled: CancelFlag,
  chunkSize = CHUNK_SIZE,
  watcher?: LayoutWatcher,
): { layout: Layout; chunks: Chunk[]; firstLine: number; alphabet: Alphabet | undefined } {
  const { from, declared } = findStart(content);
  const given = reading.delimiter === undefined ? declared : checkedDelimiter(reading.delimiter);
  const { delimiter, bytes, found } = readHead(content, from, given ? [given] : likelyDelimiters(content, from));
  const letters = new LetterCollector();
  const longest = checkText(bytes, found, from.line, content.encoding, letters);
  if (found.openQuote?.broken) throw unclosedQuote(found.openQuote.line);
  const widest = found.widths.findIndex((width) => width > MOST_COLUMNS);
  if (widest >= 0) throw tooManyColumns(found.lines[widest], found.widths[widest]);

  const firstSplit = uncommented(bytes, found).find((record) => found.widths[record] > 1) ?? 0;
  const width = found.widths.reduce((most, cells) => Math.max(most, cells), 1);
  watcher?.onHead(longest, width);
  const end = from.start + (found.starts[firstSplit + rowsJudged(TOP_ROWS, width)] ?? found.end);
  const rows = toRows(readRecords(content, { ...from, end }, delimiter));
  if (rows.length === 0) throw new InputError('The file is empty; choose a file that has rows of data.');
  const top = readTop(rows, reading.header, delimiter);
  if (top.body.length === 0) throw noRows();

  const { line } = top.body[0];
  const firstRow = { start: from.start + found.starts[found.lines.indexOf(line)], line };
  const size = sizeForRows(chunkSize, (found.starts.length * content.size) / found.end, width);
  const chunks: Chunk[] = [];
  for (const cut of cutChunks(passingBytesOf(content), firstRow, delimiter, size)) {
    throwIfCancelled(cancelled);
    const longestRow = checkText(cut.bytes, cut.found, cut.chunk.line, content.encoding, letters);
    watcher?.onChunk(longestRow);
    chunks.push(cut.chunk);
  }
  const footer = findFooter(readTail(content, chunks, delimiter, rowsJudged(FOOTER_ROWS, top.width)), top);
  return {
    layout: layoutOf(top, footer, delimiter, reading.header !== undefined),
    chunks,
    firstLine: line,
    alphabet: letters.alphabet(),
  };
}
