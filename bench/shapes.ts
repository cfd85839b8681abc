import { closeSync, openSync, writeSync } from 'node:fs';
import iconv from 'iconv-lite';

/** A whole number below the one given. */
type Draw = (below: number) => number;

/** A kind of file, of any size. Together they stretch each way in which the reader holds a cell. */
export interface Shape {
  name: string;
  columns: number;
  /** `rowCount` is about how many rows the file will have. */
  cell: (at: { row: number; column: number; rowCount: number; draw: Draw }) => string;
  encoding?: string;
  heading?: (column: number) => string;
}

const DIGITS_AND_LETTERS = 'abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** A different code for each number, in no order, for as long as there are codes of that length. */
function codeOf(
  number: number,
  length: number,
  symbols = DIGITS_AND_LETTERS.length,
  letterOf = (symbol: number) => DIGITS_AND_LETTERS[symbol],
): string {
  let code = '';
  for (let rest = (number * 7_368_787) % symbols ** length; code.length < length; rest = Math.floor(rest / symbols)) {
    code += letterOf(rest % symbols);
  }
  return code;
}

const digits = (columns: number): Omit<Shape, 'name'> => ({ columns, cell: ({ draw }) => String(draw(10)) });

const identifiers = (length: number): Shape => ({
  name: `Identifiers of ${length} characters`,
  columns: 1,
  cell: ({ row }) => codeOf(row, length),
});

const codes = (columns: number, length: number, symbols?: number): Omit<Shape, 'name'> => ({
  columns,
  cell: ({ draw }) => codeOf(draw(2 ** 20), length, symbols),
});

/** Twenty words in an alphabet that starts at a code point. */
const prose = (firstLetter: number, encoding?: string): Omit<Shape, 'name'> => ({
  columns: 2,
  encoding,
  cell: ({ column, draw }) => {
    const word = () => String.fromCharCode(...Array.from({ length: 2 + draw(8) }, () => firstLetter + draw(26)));
    return column === 0 ? Array.from({ length: 20 }, word).join(' ') : 'ab'[draw(2)];
  },
});

/** Codes in an alphabet that starts at a code point, each different from all the others of its column. */
const foreignCodes = (firstLetter: number, letters: number, length: number, encoding: string) => ({
  columns: 1,
  encoding,
  cell: ({ row }: { row: number }) =>
    codeOf(row, length, letters, (symbol) => String.fromCharCode(firstLetter + symbol)),
});

const distinctCodes = (columns: number, length: number): Omit<Shape, 'name'> => ({
  columns,
  cell: ({ row, column }) => codeOf(row + column, length),
});

const timestamp = (draw: Draw) => new Date(1.5e12 + 1000 * draw(2 ** 28)).toISOString();

export const shapes: Shape[] = [
  { name: '1 column of digits', ...digits(1) },
  { name: '100 columns of digits', ...digits(100) },
  { name: '20,000 columns of digits', ...digits(20_000) },
  { name: '20,000 columns of decimals', columns: 20_000, cell: ({ draw }) => (draw(1e5) / 1e4).toFixed(4) },
  { name: '100 columns, 97% empty', columns: 100, cell: ({ draw }) => (draw(100) < 3 ? String(draw(10)) : '') },
  {
    name: 'Digits beside a label Total',
    columns: 50,
    cell: ({ column, draw }) => (column > 0 ? String(draw(10)) : ['Total', 'Partial'][draw(2)]),
  },
  { name: '1 column of letters', ...codes(1, 1, 26) },
  { name: '20,000 columns of letters', ...codes(20_000, 1, 26) },
  { name: '20,000 columns of genotypes', columns: 20_000, cell: ({ draw }) => ['AA', 'AG', 'GG'][draw(3)] },
  { name: '1 column of 2-character codes', ...codes(1, 2) },
  { name: '20,000 columns of 2-character codes', ...codes(20_000, 2) },
  { name: '1 column of 3-character codes', ...codes(1, 3) },
  { name: '1,000 columns of 3-character codes', ...codes(1000, 3) },
  ...[4, 5, 7].map(identifiers),
  {
    name: 'Identifiers of 4 characters, 10% repeats',
    columns: 1,
    heading: () => 'user_id',
    cell: ({ row }) => codeOf(row % 10 === 9 ? row - 5 : row, 4),
  },
  {
    name: 'Labels of 4 characters, 40% repeats',
    columns: 1,
    cell: ({ row, rowCount }) => codeOf(row % Math.ceil(0.6 * rowCount), 4),
  },
  { name: 'Whole numbers named id', columns: 1, heading: () => 'id', cell: ({ draw }) => String(draw(1e8)) },
  {
    name: 'Identifiers, timestamps and a class',
    columns: 3,
    cell: ({ row, column, draw }) => (column === 0 ? codeOf(row, 8) : column === 1 ? timestamp(draw) : 'ab'[draw(2)]),
  },
  { name: '10 columns of dollars', columns: 10, cell: ({ draw }) => `$${draw(100_000)}` },
  {
    name: 'Numbers with a few codes, and prose',
    columns: 2,
    cell: (at) => (at.column > 0 ? `${at.row > 0.9 * at.rowCount ? 'V' : ''}${at.draw(999)}` : prose(0x61).cell(at)),
  },
  { name: 'Prose', ...prose(0x61) },
  { name: 'Russian prose in windows-1251', ...prose(0x430, 'windows-1251') },
  { name: 'Russian 5-letter identifiers in windows-1251', ...foreignCodes(0x430, 32, 5, 'windows-1251') },
  { name: 'Thai prose in windows-874', ...prose(0xe01, 'windows-874') },
  { name: 'Chinese prose in UTF-16', ...prose(0x4e00, 'utf-16le') },
  { name: 'Thai 5-letter identifiers in windows-874', ...foreignCodes(0xe01, 46, 5, 'windows-874') },
  { name: 'Chinese 2-letter identifiers in GBK', ...foreignCodes(0x4e00, 20_000, 2, 'gbk') },
  { name: 'Chinese 2-letter identifiers in UTF-16', ...foreignCodes(0x4e00, 20_000, 2, 'utf-16le') },
  { name: '20,000 columns of distinct 2-character codes', ...distinctCodes(20_000, 2) },
  { name: '100 columns of distinct 3-character codes', ...distinctCodes(100, 3) },
  {
    name: '20 columns of identifiers, 97% empty',
    columns: 20,
    cell: ({ row, draw }) => (draw(100) < 3 ? codeOf(row, 5) : ''),
  },
  {
    name: '2 columns of identifiers, filled in turn',
    columns: 2,
    cell: ({ row, column }) => (row % 2 === column ? codeOf(row, 4) : ''),
  },
  { name: '100 columns like 5e-9', columns: 100, cell: ({ draw }) => `${1 + draw(9)}e-${8 + draw(2)}` },
  { name: '20,000 columns of dollars', columns: 20_000, cell: ({ draw }) => `$${draw(100)}` },
  { name: '1 column of clock times', columns: 1, cell: ({ draw }) => `${draw(10)}:${10 + draw(50)}` },
  {
    name: 'Cells of 1 MB',
    columns: 2,
    cell: ({ row, column }) => (column === 0 ? String(row % 3) : `${row} ${'it’s a long story '.repeat(50_000)}`),
  },
  { name: '50,000 columns of digits', ...digits(50_000) },
  { name: '50,000 columns of 2-character codes', ...codes(50_000, 2) },
];

export function writeShape(shape: Shape, bytes: number, path: string): void {
  const { columns, cell, encoding = 'utf-8', heading = (column) => `column_${column}` } = shape;
  let state = 1;
  const draw: Draw = (below) => (state = (state * 48_271) % (2 ** 31 - 1)) % below;
  const lineOf = (text: (column: number) => string) => `${Array.from({ length: columns }, (_, at) => text(at))}\n`;
  const rowAt = (row: number, rowCount: number) => lineOf((column) => cell({ row, column, rowCount, draw }));
  const rowBytes = iconv.encode(rowAt(0, 1), encoding).length;
  const rowCount = Math.ceil(bytes / rowBytes);
  const file = openSync(path, 'w');
  let written = writeSync(file, iconv.encode(lineOf(heading), encoding));
  for (let row = 0; written < bytes;) {
    const lines = Array.from({ length: Math.ceil(2 ** 14 / rowBytes) }, () => rowAt(row++, rowCount));
    written += writeSync(file, iconv.encode(lines.join(''), encoding));
  }
  closeSync(file);
}
