import { styleText } from 'node:util';
import { type StandardStream, writeTo } from './streams';

export type Line = string | { text: string; style: 'bold' | 'dim' | 'yellow' };

/**
 * Spells out the characters, line feeds apart, that would move the cursor, restyle the terminal or reorder a line. The
 * spelling is JSON's, so JSON keeps its meaning.
 */
const spelledOut = (text: string): string =>
  text.replace(
    /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const harmless = (text: string): string => spelledOut(text.replace(/[\t\r\n]+/g, ' '));

const ITEMS_AT_ONCE = 200;

/** What `JSON.stringify` would indent, in parts: the list of a wide file's columns is megabytes long. */
function* jsonParts(result: object): Generator<string> {
  const entries = Object.entries(result).filter(([, value]) => value !== undefined);
  yield '{';
  for (const [index, [key, value]] of entries.entries()) {
    yield `${index > 0 ? ',' : ''}\n  ${JSON.stringify(key)}: `;
    if (!Array.isArray(value) || value.length === 0) {
      yield JSON.stringify(value, null, 2).replaceAll('\n', '\n  ');
      continue;
    }
    for (let first = 0; first < value.length; first += ITEMS_AT_ONCE) {
      const nested = JSON.stringify([value.slice(first, first + ITEMS_AT_ONCE)], null, 2);
      yield `${first > 0 ? ',' : '['}${nested.slice('[\n  ['.length, -'\n  ]\n]'.length)}`;
    }
    yield '\n  ]';
  }
  yield '\n}\n';
}

export function printJson(result: object): void {
  for (const part of jsonParts(result)) writeTo(process.stdout, spelledOut(part));
}

/** Styles apply only on a terminal that wants colour. */
export function print(stream: StandardStream, lines: Iterable<Line>): void {
  let waiting = '';
  for (const line of lines) {
    waiting += `${typeof line === 'string' ? harmless(line) : styleText(line.style, harmless(line.text), { stream })}\n`;
    if (waiting.length < stream.writableHighWaterMark) continue;
    writeTo(stream, waiting);
    waiting = '';
  }
  writeTo(stream, waiting);
}

/** Gives a function that aligns any of these rows: `alignment` has an "l" or an "r" for each column. */
function alignerOf(alignment: string, rows: Iterable<string[]>): (row: string[]) => string {
  const widths = [...alignment].map(() => 0);
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column], harmless(cell).length)));
  const pad = (cell: string, column: number) =>
    alignment[column] === 'l' ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return (row) => row.map(harmless).map(pad).join('   ').trimEnd();
}

export const alignColumns = (alignment: string, rows: string[][]): string[] => rows.map(alignerOf(alignment, rows));

/** The first row is the header. The rows are made twice and never held, since there may be one for each column. */
export function* tableInTurn(alignment: string, rows: () => Iterable<string[]>): Generator<Line> {
  const align = alignerOf(alignment, rows());
  let count = 0;
  for (const row of rows()) yield count++ === 0 ? { text: align(row), style: 'dim' } : align(row);
}

export const table = (alignment: string, header: string[], rows: string[][]): Line[] => [
  ...tableInTurn(alignment, () => [header, ...rows]),
];
