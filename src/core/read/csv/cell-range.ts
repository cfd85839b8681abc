import { findBoundaries } from './boundaries';

/** As editors count: lines from 0, and characters in UTF-16 code units from 0. */
export interface Place {
  line: number;
  character: number;
}

export interface TextRange {
  start: Place;
  end: Place;
}

const encoder = new TextEncoder();

/** Where the cell that begins at `start` ends: at the first delimiter that the reader finds outside quotes. */
function cellEnd(record: string, start: number, delimiter: string): number {
  let end = record.indexOf(delimiter, start);
  while (end >= 0 && findBoundaries(encoder.encode(record.slice(start, end)), delimiter, 1, true).openQuote) {
    end = record.indexOf(delimiter, Math.max(end + 1, record.indexOf('"', end)));
  }
  return end < 0 ? record.length : end;
}

function after({ line, character }: Place, text: string): Place {
  const lines = text.split(/\r\n?|\n/);
  return { line: line + lines.length - 1, character: (lines.length > 1 ? 0 : character) + lines.at(-1)!.length };
}

/** The cells of one record that starts on `line` (from 1), each with its quotes and without its padding. */
export function cellRanges(record: string, delimiter: string, line: number): TextRange[] {
  const ranges: TextRange[] = [];
  let place: Place = { line: line - 1, character: 0 };
  for (let at = 0; at <= record.length;) {
    const cell = record.slice(at, cellEnd(record, at, delimiter));
    const content = cell.trim();
    const start = after(place, cell.slice(0, cell.indexOf(content)));
    ranges.push({ start, end: after(start, content) });
    place = after(place, cell + delimiter);
    at += cell.length + 1;
  }
  return ranges;
}

/** The range of one cell. A record that is too short gives its end, and a null field gives the whole record. */
export function rangeOfField(cells: readonly TextRange[], field: number | null): TextRange {
  const { end } = cells[cells.length - 1];
  return field === null ? { start: cells[0].start, end } : (cells[field] ?? { start: end, end });
}

/** Editors cut a range short at the end of its line. */
export const wholeLine = (line: number): TextRange => ({
  start: { line: line - 1, character: 0 },
  end: { line: line - 1, character: 2 ** 30 },
});
