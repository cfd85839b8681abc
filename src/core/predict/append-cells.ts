import type { Boundaries } from '../read/csv/boundaries';

// Strings here hold one character for each byte of the file. The offsets of `Boundaries` therefore index them, and
// copied text keeps its encoding, quoting and line ends.

export interface Shape {
  delimiter: string;
  /** The number of the file's own columns, and of those that are added. */
  width: number;
  added: number;
}

const isLineEnd = (letter: string) => letter === '\n' || letter === '\r';

/** Where a record's own line end begins, given the start of the next record. Only empty rows lie between. */
function recordEnd(text: string, next: number, delimiter: string): number {
  let end = next;
  for (let at = next - 1; at >= 0; at--) {
    const letter = text[at];
    if (isLineEnd(letter)) end = at;
    else if (letter !== delimiter && letter !== ' ' && letter !== '\t') break;
  }
  return end;
}

/** Pads a short record, and drops the empty cells that make one too long. */
function fitted(record: string, cells: number, { delimiter, width }: Shape): string {
  if (cells <= width) return cells === width ? record : record + delimiter.repeat(width - cells);
  let end = record.length;
  for (let surplus = cells - width; surplus > 0; surplus--) end = record.lastIndexOf(delimiter, end - 1);
  return record.slice(0, end);
}

/** Pads rows that hold only delimiters to the width of the others. */
function widened(gap: string, { delimiter, width, added }: Shape): string {
  if (!gap.includes(delimiter)) return gap;
  return gap.replace(/[^\r\n]+/g, (line) => {
    const cells = line.split(delimiter).length;
    return cells > 1 ? line + delimiter.repeat(Math.max(0, width + added - cells)) : line;
  });
}

/** Adds `cellsOf(row)` to the record on each of `rowLines`, and copies titles, comments and the like as they are. */
export function appendCells(
  text: string,
  { starts, lines, widths }: Boundaries,
  rowLines: ArrayLike<number>,
  shape: Shape,
  cellsOf: (row: number) => string,
): string {
  const parts = [widened(text.slice(0, starts[0]), shape)];
  for (let record = 0, row = 0; record < starts.length; record++) {
    const next = starts[record + 1] ?? text.length;
    if (lines[record] !== rowLines[row]) {
      parts.push(text.slice(starts[record], next));
      continue;
    }
    const end = recordEnd(text, next, shape.delimiter);
    const own = fitted(text.slice(starts[record], end), widths[record], shape);
    parts.push(own, cellsOf(row++), widened(text.slice(end, next), shape));
  }
  return parts.join('');
}
