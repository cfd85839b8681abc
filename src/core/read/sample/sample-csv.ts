import type { Reading } from '../../experiment';
import { type Runner, throwIfCancelled } from '../../parallel';
import { sharedCopy } from '../../shared-arrays';
import type { Table } from '../../table/table';
import { csvBlocks } from '../csv/blocks';
import { type Boundaries, findBoundaries, unclosedQuote } from '../csv/boundaries';
import { cutChunks } from '../csv/chunks';
import { type Csv, findTable, finishLayout, openCsv } from '../csv/open-csv';
import { parseRecords } from '../csv/records';
import { dataRows, type OddRows } from '../layout/data-rows';
import { FOOTER_ROWS } from '../layout/footer';
import { type Layout, layoutOf } from '../layout/layout';
import { checkCellCount, MOST_LINES, MOST_RECORD_BYTES, recordTooLong, tooManyLines } from '../limits';
import { buildTable } from '../read-table';
import { DrawnRecords } from './drawn-records';
import { sampledTable } from './sampled-table';
import { TextWindow, type TextStream } from './text-window';

const QUOTE = 34;

export const SAMPLING = {
  /** Enough bytes to find the same header as a read of the whole file would. */
  headBytes: 2 * MOST_RECORD_BYTES,
  /** A file up to this size is read whole first, so that its totals are found exactly. */
  reportBytes: 2 ** 22,
};

/** How much of a larger file is kept, to check whether its rows labelled "Total" are sums. */
const TOP_BYTES = 2 ** 22;

/**
 * The records among the first `count` that may not be data: those with another width, with only empty cells, that start
 * like the header, or that the layout skips. Only these need to be parsed.
 */
function doubtfulRecords(bytes: Uint8Array, found: Boundaries, count: number, layout: Layout): number[] {
  const { starts, widths, lines } = found;
  const separator = layout.delimiter.charCodeAt(0);
  const isPadding = (byte: number) => byte <= QUOTE || byte === separator;
  const names = Buffer.from(layout.headerLine === null ? '' : layout.header.join(' '));
  const from = names.findIndex((byte) => !isPadding(byte));
  const doubtful: number[] = [];
  for (let record = 0; record < count; record++) {
    const end = starts[record + 1] ?? found.end;
    let at = starts[record];
    while (at < end && isPadding(bytes[at])) at++;
    const isEmpty = at === end;
    let name = from;
    while (name >= 0 && name < names.length && !isPadding(names[name]) && bytes[at++] === names[name]) name++;
    const isNamed = name > from && (name === names.length || isPadding(names[name])) && isPadding(bytes[at] ?? 0);
    const isLeftOut = lines[record] > layout.lastLine || layout.totalLines.has(lines[record]);
    if (isEmpty || isNamed || isLeftOut || widths[record] !== layout.header.length) doubtful.push(record);
  }
  return doubtful;
}

/** Offers the data rows among the first `count` records to the sample, and returns what was skipped. */
function offerRows(drawn: DrawnRecords, bytes: Uint8Array, found: Boundaries, count: number, layout: Layout): OddRows {
  const { starts, lines } = found;
  const endOf = (record: number) => starts[record + 1] ?? found.end;
  const doubtful = doubtfulRecords(bytes, found, count, layout);
  const text = Buffer.concat(doubtful.map((record) => bytes.subarray(starts[record], endOf(record))));
  const { cells } = parseRecords(text, layout.delimiter, 1);
  const { rows, odd } = dataRows({ cells, lines: doubtful.map((record) => lines[record]) }, layout);
  for (let record = 0, doubt = 0, row = 0; record < count; record++) {
    if (record === doubtful[doubt]) {
      doubt++;
      if (lines[record] !== rows.lines[row]) continue;
      row++;
    }
    drawn.offer(starts[record], endOf(record), lines[record]);
  }
  drawn.copyFrom(bytes);
  return { long: odd.long, comment: odd.comment, header: odd.header };
}

function sampleAsCsv(drawn: DrawnRecords, layout: Layout): Csv {
  const { text, lines } = drawn.finish();
  checkCellCount(lines.length, layout.header.length, text.length, layout.headerLine ?? lines[0]);
  let done = 0;
  const chunks = Array.from(cutChunks(text, { start: 0, line: 1 }, layout.delimiter), ({ chunk }) => ({
    ...chunk,
    line: lines[done],
    lines: lines.slice(done, (done += chunk.records)),
  }));
  return { text, layout, chunks };
}

/** The whole records in the bytes, which start at the first row of data. */
function topAsCsv(bytes: Uint8Array, line: number, layout: Layout): Csv {
  const text = sharedCopy(Uint8Array, bytes.subarray(0, findBoundaries(bytes, layout.delimiter, line, false).end));
  const chunks = Array.from(cutChunks(text, { start: 0, line }, layout.delimiter), ({ chunk }) => chunk);
  return { text, layout, chunks };
}

/** Reads `reading.sample` rows of a delimited text in one pass, holding little more than those. */
export async function sampleCsv(
  stream: TextStream,
  reading: Reading & { sample: number },
  runner: Runner,
  { headBytes, reportBytes } = SAMPLING,
): Promise<Table> {
  const window = new TextWindow(stream);
  await window.grow(headBytes);
  let known: Layout | undefined;
  if (window.isLast && window.bytes.length <= reportBytes) {
    const csv = openCsv(window.shared(), reading, runner.cancelled);
    const whole = await buildTable(csvBlocks(csv), reading, runner);
    if (whole.rowCount <= reading.sample) return whole;
    known = csv.layout;
  }
  const { top, delimiter, firstRow } = findTable(window.bytes, reading);
  let layout = known ?? layoutOf(top, [], delimiter, reading.header !== undefined);
  const drawn = new DrawnRecords(reading.sample, reading.seed);
  const odd: OddRows[] = [];
  window.moveTo(firstRow);
  // The copy holds at least the first row, however long that is.
  const topEnd = findBoundaries(window.bytes.subarray(0, TOP_BYTES), delimiter, 1, false).end;
  const topBytes = new Uint8Array(window.bytes.subarray(0, topEnd || headBytes));
  for (;;) {
    throwIfCancelled(runner.cancelled);
    const { bytes, line, isLast } = window;
    const found = findBoundaries(bytes, delimiter, line, isLast);
    const isStuck = bytes.length - found.end >= MOST_RECORD_BYTES;
    if (found.openQuote && (found.openQuote.broken || isStuck)) throw unclosedQuote(found.openQuote.line);
    if (isStuck) throw recordTooLong(found.nextLine);
    if (found.nextLine > MOST_LINES) throw tooManyLines();
    const records = found.starts.length;
    if (isLast && !known) layout = finishLayout(bytes, [{ start: 0, line, records }], top, delimiter, reading);
    // The last records wait, since they may turn out to be the footer.
    const count = isLast ? records : Math.max(0, records - FOOTER_ROWS);
    odd.push(offerRows(drawn, bytes, found, count, layout));
    if (isLast) break;
    if (count > 0) window.moveTo({ start: found.starts[count], line: found.lines[count] });
    // Doubling keeps long records from being searched over and over.
    await window.grow(2 * window.bytes.length);
  }
  const { reservoir } = drawn;
  const sample = {
    blocks: csvBlocks(sampleAsCsv(drawn, layout)),
    rows: reservoir.inOrder(),
    total: reservoir.seen,
    firstLine: firstRow.line,
    odd,
    top: known ? undefined : () => csvBlocks(topAsCsv(topBytes, firstRow.line, layout)),
  };
  return sampledTable(sample, reading, runner);
}
