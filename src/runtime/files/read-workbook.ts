import { DAY, formatDate } from '../../core/cells/dates';
import { isDigitCode } from '../../core/cells/numbers';
import { InputError } from '../../core/errors';
import { MOST_WORKBOOK_BYTES, unpacksTooLarge } from '../../core/read/limits';
import type { Sheet } from '../../core/read/typed/open-sheet';
import { booleanCell, clockCell, type TypedCell } from '../../core/read/typed/typed-cells';
import { columnLetters } from '../../core/table/origin';
import type * as Parsers from './parsers';
import { orDamaged } from './source-text';

const SAVE_AGAIN = 'save it as an Excel Workbook (.xlsx) or as CSV';
/** The parser holds every cell up to a sheet's last row and column, filled or not. */
const MOST_EMPTY_CELLS = 50_000_000;
/** The longest duration that is read as a time, 999:59. */
const CLOCK_LIMIT = 1000 * 3_600_000;

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Old .xls workbooks and encrypted ones are OLE compound files instead of zip archives. */
function refuseCompoundFile(bytes: Buffer): void {
  if (bytes.toString('hex', 0, 4) !== 'd0cf11e0') return;
  throw new InputError(
    bytes.includes(Buffer.from('EncryptedPackage', 'utf16le'))
      ? 'The workbook is encrypted; open it in Excel and save a copy without the password.'
      : `The workbook is in the old .xls format; ${SAVE_AGAIN}.`,
  );
}

const columnIndex = (letters: string): number =>
  Buffer.from(letters).reduce((sum, code) => 26 * sum + code - 64, 0) - 1;

/** The parser needs each cell's address, which programs that stream their rows may leave out. */
function withAddresses(xml: string): string {
  if (!/<(?:\w+:)?c(?=[\s/>])(?![^<>]*\sr=")/.test(xml)) return xml;
  let [row, column] = [0, -1];
  return xml.replace(/(<(?:\w+:)?(row|c))(?=[\s/>])([^<>]*)/g, (tag, start: string, name: string, rest: string) => {
    const [, letters, number] = /\sr="([A-Z]*)(\d+)"/.exec(rest) ?? [];
    if (name === 'row') [row, column] = [number ? Number(number) : row + 1, -1];
    else column = letters ? columnIndex(letters) : column + 1;
    return number ? tag : `${start} r="${name === 'row' ? '' : columnLetters(column)}${row}"${rest}`;
  });
}

/**
 * Works around the parser, which accepts only "1" for true, misses date formats without separators, and would read a
 * date stored as ISO text in local time.
 */
const inKnownSpellings = (xml: string): string =>
  xml
    .replace(' date1904="true"', ' date1904="1"')
    .replace(/ formatCode="(?:yy|mm|dd|hh|ss){2,7}"/gi, ' formatCode="yyyy-mm-dd"')
    .replace(/ t="d"(?=[^<>]{0,99}>)/g, ' t="str"');

function refuseFarCells(xml: string): void {
  let [cells, lastRow, lastColumn] = [0, '', ''];
  for (const [, column, row] of xml.matchAll(/<(?:\w+:)?c\s[^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!\/)>/g)) {
    cells++;
    lastRow = row;
    if ((column.length - lastColumn.length || +(column > lastColumn)) > 0) lastColumn = column;
  }
  if ((columnIndex(lastColumn) + 1) * Number(lastRow) - cells <= MOST_EMPTY_CELLS) return;
  throw new InputError(
    `A sheet is nearly empty, but has cells as far as column ${lastColumn} and row ${lastRow}; delete the stray cells, or copy the table to a new workbook.`,
  );
}

/** Unzips the parts that hold cells, and checks them against the size limits, since the parser has none. */
function checkedParts(bytes: Uint8Array, parsers: typeof Parsers) {
  let size = 0;
  const parts = parsers.unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/^xl\/(_rels\/|worksheets\/)?[^/]+\.(xml|rels)$/.test(name) || name === 'xl/calcChain.xml') return false;
      if ((size += originalSize) > MOST_WORKBOOK_BYTES) throw unpacksTooLarge(MOST_WORKBOOK_BYTES);
      return true;
    },
  });
  if (!('xl/workbook.xml' in parts)) throw new InputError(`The file is not an .xlsx workbook; ${SAVE_AGAIN}.`);
  for (const [name, part] of Object.entries(parts)) {
    const xml = bufferOf(part).toString('latin1');
    const mended = inKnownSpellings(withAddresses(xml));
    refuseFarCells(mended);
    if (mended !== xml) parts[name] = Buffer.from(mended, 'latin1');
  }
  return parts;
}

/** Programs such as openpyxl write formulas without calculating their results. */
const UNCALCULATED = /<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/;
const TEXT_RESULT = /<c [^<>]*t="str"[^<>]*><f[^<>]*>[^<>]*<\/f>/g;

/** A formula whose result is an empty string also has an empty value, so text results do not count. */
function hasUncalculated(part: Uint8Array): boolean {
  const xml = bufferOf(part).toString('latin1');
  return UNCALCULATED.test(xml) && UNCALCULATED.test(xml.replace(TEXT_RESULT, ''));
}

/** The parser truncates to whole milliseconds, so a stored time can come out 1 ms short. This rounds it back up. */
const timeOf = (date: Date): number => date.getTime() + Number((date.getTime() + 1) % 10 === 0);

/** Excel stores a time of day or a duration as a date at the start of its calendar. */
function typedRows(rows: unknown[][], epoch: number): TypedCell[][] {
  const isClock = (cell: Date, limit: number) => timeOf(cell) >= epoch && timeOf(cell) < epoch + limit;
  const hasDates = rows[0]?.map((_, at) =>
    rows.some((cells) => cells[at] instanceof Date && !isClock(cells[at], CLOCK_LIMIT)),
  );
  for (const cells of rows) {
    cells.forEach((cell, at) => {
      if (typeof cell === 'boolean') cells[at] = booleanCell(cell);
      if (!(cell instanceof Date)) return;
      const time = timeOf(cell);
      // Excel counts a 29 February 1900, so the days before it are one off.
      const lag = time >= epoch && time < Date.UTC(1900, 1, 28) ? DAY : 0;
      cells[at] = isClock(cell, hasDates[at] ? DAY : CLOCK_LIMIT) ? clockCell(time - epoch) : formatDate(time + lag);
    });
  }
  return rows as TypedCell[][];
}

/** Whether each sheet is hidden, in the workbook's order. */
const hiddenSheets = (xml: string): boolean[] =>
  Array.from(xml.matchAll(/<(?:\w+:)?sheet\s(?:[^<>"]|"[^"<]*")*>/g), ([tag]) =>
    /\sstate=["'](?:hidden|veryHidden)["']/.test(tag),
  );

/** Every sheet's cells. A formula is its stored value, and an error is an empty cell. */
export function readSheets(bytes: Uint8Array, parsers: typeof Parsers): Promise<Sheet[]> {
  refuseCompoundFile(bufferOf(bytes));
  return orDamaged(`The workbook is damaged, or is not a workbook; open it in Excel and ${SAVE_AGAIN}.`, async () => {
    const parts = checkedParts(bytes, parsers);
    const index = bufferOf(parts['xl/workbook.xml']).toString('latin1');
    const is1904 = index.includes('date1904="1"');
    const hidden = hiddenSheets(index);
    const sheets = await parsers.readWorkbook(bufferOf(parsers.zipSync(parts, { level: 0 })), {
      trim: false,
      parseNumber: (text) => (isDigitCode(text) ? text : Number(text)),
    });
    const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
    const lacksResults = Object.values(parts).some(hasUncalculated);
    // A chart sheet has no data.
    return sheets.map(({ sheet, data }, at) => ({
      name: sheet,
      isHidden: hidden[at],
      lacksResults,
      rows: typedRows(Array.isArray(data) ? data : [], epoch),
    }));
  });
}
