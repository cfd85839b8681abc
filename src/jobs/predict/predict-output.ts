import { readNumber } from '../../core/cells/number-shapes';
import type { Decimal } from '../../core/cells/numbers';
import { InputError } from '../../core/errors';
import { appendCells } from '../../core/predict/append-cells';
import { findBoundaries } from '../../core/read/csv/boundaries';
import type { Chunk } from '../../core/read/csv/chunks';
import { findStart } from '../../core/read/csv/open-csv';
import { readRecords } from '../../core/read/csv/records';
import { canEncode, encodeText, sourceEncoding } from '../../core/read/encoding';
import { quoted } from '../../core/words';
import { csvText } from '../../runtime/files/csv-text';
import { type AddedCells, gridWithAddedColumns, keptFields } from './grid-output';
import type { ModelReading } from './read-for-model';

export interface AddedColumns extends AddedCells {
  /** The decimal mark to write with this delimiter, where the file's own numbers show none. */
  usualDecimal: (delimiter: string) => Decimal;
}

/**
 * Maps each byte to one character, so that the offsets of `Boundaries` apply and the file's text is copied unchanged.
 */
const byteText = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');

/** An added cell, quoted if needed and escaped so that a spreadsheet does not run it as a formula. */
function encodedCell(text: string, delimiter: string, encoding: string): string {
  if (canEncode(text, encoding)) return byteText(Buffer.from(csvText([[text]], delimiter).slice(0, -1)));
  throw new InputError(
    `${quoted(text)} cannot be written in the file's encoding, ${encoding.toUpperCase()}; save the file as UTF-8.`,
  );
}

function outputBytes(text: string, encoding: string): Uint8Array {
  const utf8 = Buffer.from(text, 'latin1');
  return encoding === 'utf-8' ? utf8 : encodeText(utf8.toString(), encoding);
}

const COMMA = 44;
const SAMPLE = { cells: 5000, cellLength: 40 };

/** The decimal mark of the file's first rows, if they show one. */
function decimalShown(cells: string[][]): Decimal | undefined {
  const sample = cells.slice(0, Math.ceil(SAMPLE.cells / cells[0].length)).flat();
  let commaLead = 0;
  for (const cell of sample.filter((each) => each.length < SAMPLE.cellLength && /[.,]/.test(each))) {
    const number = readNumber(cell.trim());
    if (number) commaLead += +Number.isNaN(number.point) - +Number.isNaN(number.comma);
  }
  return commaLead === 0 ? undefined : commaLead > 0 ? 'comma' : 'point';
}

/** Writes cells, each with a delimiter before it. */
function cellWriter(delimiter: string, decimal: Decimal, encoding: string) {
  const texts = new Map<string, string>();
  const write = (cell: string | number): string => {
    if (typeof cell === 'number') {
      const text = decimal === 'comma' ? String(cell).replace('.', ',') : String(cell);
      return text.includes(delimiter) ? `"${text}"` : text;
    }
    const text = texts.get(cell) ?? encodedCell(cell, delimiter, encoding);
    texts.set(cell, text);
    return text;
  };
  return (cells: (string | number)[]) => cells.reduce((line: string, cell) => line + delimiter + write(cell), '');
}

/** One of the file's own cells, unchanged except for its quoting. */
const ownCell = (text: string, delimiter: string): string =>
  byteText(Buffer.from(text.includes(delimiter) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text));

/** The file that `table` was read from, piece by piece, with cells added to its header and to each of its rows. */
export function* withAddedColumns(
  { source, dialect, file, table }: ModelReading,
  added: AddedColumns,
): Generator<Uint8Array> {
  if ('grid' in file) {
    yield* gridWithAddedColumns(file.grid, table, added);
    return;
  }
  const { utf8, csv } = file;
  const encoding = sourceEncoding(source, dialect.encoding);
  const { layout, chunks } = csv;
  const rawText = (start: number, end: number) => byteText(utf8.subarray(start, end));
  const { header, headerLine } = layout;
  const { from, declared } = findStart(utf8);
  const boundariesOf = ({ start, line }: Pick<Chunk, 'start' | 'line'>, end: number) =>
    findBoundaries(csv.text.subarray(start, end), layout.delimiter, line, true);

  // A file of one column has no delimiter of its own. It gets commas, unless its cells hold some.
  const isUndelimited = header.length === 1 && !dialect.delimiter && !declared;
  const delimiter = isUndelimited && !utf8.includes(COMMA) ? ',' : layout.delimiter;
  const shown = decimalShown(readRecords(csv.text, chunks[0], layout.delimiter).cells);
  const write = cellWriter(delimiter, dialect.decimal ?? shown ?? added.usualDecimal(delimiter), encoding);
  if (added.keep) {
    const fields = keptFields(header, added.keep);
    const record = (own: readonly string[], cells: (string | number)[]) => {
      const kept = fields.map((field) => delimiter + ownCell(own[field] ?? '', delimiter));
      return `${kept.join('')}${write(cells)}\n`.slice(delimiter.length);
    };
    const keptNames = added.namesFor(fields.map((field) => header[field]));
    const head = headerLine === null ? '' : record(header, keptNames);
    // A byte order mark stays, and so does a line that declares the delimiter.
    yield outputBytes(rawText(0, from.start) + head, encoding);
    let row = 0;
    for (const chunk of chunks) {
      const { cells, lines } = readRecords(csv.text, chunk, layout.delimiter);
      const records = cells.map((own, at) => (lines[at] === table.lines[row] ? record(own, added.cellsOf(row++)) : ''));
      yield outputBytes(records.join(''), encoding);
    }
    return;
  }
  const names = added.namesFor(header);
  const shape = { delimiter, width: header.length, added: names.length };

  const top = boundariesOf(from, chunks[0].start);
  // R's write.table gives its row names no heading, so its header stays one cell short.
  const headerWidth = top.widths[top.lines.indexOf(headerLine ?? 0)];
  const hasRowNames = headerWidth === header.length - 1 && !header[0] && header.at(-1) !== '';
  const head = appendCells(
    rawText(from.start, chunks[0].start),
    top,
    [headerLine ?? 0],
    { ...shape, width: shape.width - +hasRowNames },
    () => write(names),
  );
  yield outputBytes(rawText(0, from.start) + head, encoding);

  let row = 0;
  for (const [index, chunk] of chunks.entries()) {
    const end = chunks[index + 1]?.start ?? utf8.length;
    const text = rawText(chunk.start, end);
    const cells = () => write(added.cellsOf(row++));
    yield outputBytes(appendCells(text, boundariesOf(chunk, end), table.lines.subarray(row), shape, cells), encoding);
  }
}
