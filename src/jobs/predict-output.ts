import { readNumber } from '../core/cells/number-shapes';
import type { Decimal } from '../core/cells/numbers';
import { InputError } from '../core/errors';
import type { Reading } from '../core/experiment';
import { newCancelFlag } from '../core/parallel';
import { appendCells } from '../core/predict/append-cells';
import { findBoundaries } from '../core/table/boundaries';
import type { Chunk } from '../core/table/chunks';
import { encodingName, strictDecoder } from '../core/table/encoding';
import type { Table } from '../core/table/table';
import { quoted } from '../core/words';
import { csvText } from './csv-text';
import { bytesOf, type Content, openContent } from './read-content';
import { findStart, readLayout } from './read-layout';
import { readRecords } from './read-records';
import type { Source } from './source';

export interface AddedColumns {
  namesFor: (header: readonly string[]) => string[];
  /** Called once for each row of the table, in order. */
  cellsOf: (row: number) => (string | number)[];
  /** The decimal mark to write with this delimiter, where the file's own numbers show none. */
  usualDecimal: (delimiter: string) => Decimal;
}

// Output is put together as text with one character for each byte, so that the file's own bytes pass through untouched.

/** The file's bytes as it has them, backslashes included. */
function rawText(content: Content, start: number, end: number): string {
  const bytes = bytesOf({ ...content, hasEscapes: false }).read(start, end);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

const legacyCodes = new Map<string, Map<string, string>>();

/** The platform only decodes legacy encodings, so its decoder is asked what each code of one or two bytes means. */
function codesOf(encoding: string): Map<string, string> {
  const known = legacyCodes.get(encoding);
  if (known) return known;
  const codes = new Map<string, string>();
  const decode = strictDecoder(encoding);
  const add = (...bytes: number[]) => {
    const letter = decode(Uint8Array.from(bytes));
    if (decode() === null || !letter) return false;
    if (!codes.has(letter)) codes.set(letter, String.fromCharCode(...bytes));
    return true;
  };
  for (let first = 0x80; first <= 0xff; first++) {
    if (!add(first)) for (let second = 0x40; second <= 0xfe; second++) add(first, second);
  }
  legacyCodes.set(encoding, codes);
  return codes;
}

/** A cell of ours in the file's encoding, quoted where needed and never a formula. */
function encodedCell(text: string, delimiter: string, { encoding }: Content): string {
  const cell = csvText([[text]], delimiter).slice(0, -1);
  if (encoding === 'utf-8') return Buffer.from(cell).toString('latin1');
  return cell.replace(/\P{ASCII}/gu, (letter) => {
    const code = codesOf(encoding).get(letter);
    if (code) return code;
    throw new InputError(
      `${quoted(text)} cannot be written in the file's encoding, ${encoding.toUpperCase()}; save the file as UTF-8.`,
    );
  });
}

/** The bytes of whole lines. UTF-16 was read as UTF-8, and is turned back here. */
function outputBytes(text: string, encoding: string): Uint8Array {
  const bytes = Buffer.from(text, 'latin1');
  if (!encoding.startsWith('utf-16')) return bytes;
  const wide = Buffer.from(bytes.toString(), 'utf16le');
  return encoding === 'utf-16be' ? wide.swap16() : wide;
}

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
function cellWriter(delimiter: string, decimal: Decimal, content: Content) {
  const texts = new Map<string, string>();
  const write = (cell: string | number): string => {
    if (typeof cell === 'number') {
      const text = decimal === 'comma' ? String(cell).replace('.', ',') : String(cell);
      return text.includes(delimiter) ? `"${text}"` : text;
    }
    const text = texts.get(cell) ?? encodedCell(cell, delimiter, content);
    texts.set(cell, text);
    return text;
  };
  return (cells: (string | number)[]) => cells.reduce((line: string, cell) => line + delimiter + write(cell), '');
}

/** The file that `table` was read from, piece by piece, with cells added to its header and to each of its rows. */
export function* withAddedColumns(
  source: Source,
  dialect: Omit<Reading, 'columns'> & { decimal?: Decimal },
  table: Table,
  added: AddedColumns,
): Generator<Uint8Array> {
  const content = openContent(source, dialect.encoding);
  const encoding = source.kind === 'text' ? content.encoding : encodingName(dialect.encoding);
  const { layout, chunks } = readLayout(content, { ...dialect, columns: [] }, newCancelFlag());
  const { header, headerLine } = layout;
  const { from, declared } = findStart(content);
  const boundariesOf = ({ start, line }: Pick<Chunk, 'start' | 'line'>, end: number) =>
    findBoundaries(bytesOf(content).read(start, end), layout.delimiter, line, true);

  // A file of one column has no delimiter of its own. It gets commas, unless its cells hold some.
  const isUndelimited = header.length === 1 && !dialect.delimiter && !declared;
  const delimiter = isUndelimited && !rawText(content, 0, content.size).includes(',') ? ',' : layout.delimiter;
  const shown = decimalShown(readRecords(content, chunks[0], layout.delimiter).cells);
  const write = cellWriter(delimiter, dialect.decimal ?? shown ?? added.usualDecimal(delimiter), content);
  const names = added.namesFor(header);
  const shape = { delimiter, width: header.length, added: names.length };

  const top = boundariesOf(from, chunks[0].start);
  // R's write.table gives its row names no heading, so its header stays one cell short.
  const headerWidth = top.widths[top.lines.indexOf(headerLine ?? 0)];
  const hasRowNames = headerWidth === header.length - 1 && !header[0] && header.at(-1) !== '';
  const head = appendCells(
    rawText(content, from.start, chunks[0].start),
    top,
    [headerLine ?? 0],
    { ...shape, width: shape.width - +hasRowNames },
    () => write(names),
  );
  yield outputBytes(rawText(content, 0, from.start) + head, encoding);

  let row = 0;
  for (const [index, chunk] of chunks.entries()) {
    const end = chunks[index + 1]?.start ?? content.size;
    const text = rawText(content, chunk.start, end);
    const cells = () => write(added.cellsOf(row++));
    yield outputBytes(appendCells(text, boundariesOf(chunk, end), table.lines.subarray(row), shape, cells), encoding);
  }
}
