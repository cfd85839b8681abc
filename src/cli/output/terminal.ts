import { styleText } from 'node:util';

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
      const items = JSON.stringify(value.slice(first, first + ITEMS_AT_ONCE), null, 2).slice(1, -2);
      yield `${first > 0 ? ',' : '['}${items.replaceAll('\n', '\n  ')}`;
    }
    yield '\n  ]';
  }
  yield '\n}\n';
}

export function printJson(result: object): void {
  for (const part of jsonParts(result)) process.stdout.write(spelledOut(part));
}

/** Styles apply only on a terminal that wants colour. */
export function print(stream: NodeJS.WriteStream, lines: Line[]): void {
  const render = (line: Line) =>
    typeof line === 'string' ? harmless(line) : styleText(line.style, harmless(line.text), { stream });
  stream.write(lines.map((line) => `${render(line)}\n`).join(''));
}

/** Aligns cells: `alignment` has an "l" or an "r" for each column. */
export function alignColumns(alignment: string, rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(harmless));
  const widths = [...alignment].map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number) =>
    alignment[column] === 'l' ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('   ').trimEnd());
}

export function table(alignment: string, header: string[], rows: string[][]): Line[] {
  const [head, ...body] = alignColumns(alignment, [header, ...rows]);
  return [{ text: head, style: 'dim' }, ...body];
}
