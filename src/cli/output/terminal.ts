import { styleText } from 'node:util';
import { type StandardStream, writeTo } from './streams';

export type Line = string | { text: string; style: 'bold' | 'dim' | 'yellow' };

/**
 * Escapes the characters, except line feeds, that would move the cursor, restyle the terminal or reorder a line. The
 * escapes are JSON's, so JSON output keeps its meaning.
 */
const spelledOut = (text: string): string =>
  text.replace(
    /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const harmless = (text: string): string => spelledOut(text.replace(/[\t\r\n]+/g, ' '));

export function printJson(result: object): void {
  writeTo(process.stdout, `${spelledOut(JSON.stringify(result, withoutParts, 2))}\n`);
}

/** Styles apply only on a terminal that wants colour. */
export function print(stream: StandardStream, lines: Line[]): void {
  const render = (line: Line) =>
    typeof line === 'string' ? harmless(line) : styleText(line.style, harmless(line.text), { stream });
  writeTo(stream, lines.map((line) => `${render(line)}\n`).join(''));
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

/** Drops a message's `parts`, which only front ends need. The JSON keeps the terminal's wording. */
function withoutParts(this: object, key: string, value: unknown): unknown {
  return key === 'parts' && 'message' in this ? undefined : value;
}
