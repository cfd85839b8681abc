import { InputError } from '../../errors';
import { binaryFile } from '../encoding';
import { lineNumber, say } from '../../wording';

const [NUL, TAB, LF, CR, SPACE, QUOTE] = [0, 9, 10, 13, 32, 34];

/** Where the records lie in some bytes. Records of nothing but delimiters and spaces are not listed. */
export interface Boundaries {
  starts: number[];
  lines: number[];
  /** The number of cells in each record. */
  widths: number[];

  /** Pairs of offsets around what the parser must not see: empty rows, and padding outside a cell's quotes. */
  omit: number[];
  /** The offset and the line that follow the last whole record. */
  end: number;
  nextLine: number;
  /** The line of a quote that is still open where the search ended. `broken` when more bytes cannot close it. */
  openQuote: { line: number; broken: boolean } | null;
}

export const unclosedQuote = (line: number): InputError =>
  new InputError(say`The quote that opens a cell on line ${lineNumber(line)} is never closed; close it or remove it.`);

const LOOK_BACK_BYTES = 1024;

/**
 * How many bytes to search: up to the last line end, if that is near. Stopping inside a cell takes branches so rare
 * that V8 deoptimises the search. A final CR is left out, since it may be half of a CRLF.
 */
function worthSearching(bytes: Uint8Array): number {
  const size = bytes[bytes.length - 1] === CR ? bytes.length - 1 : bytes.length;
  for (let end = size; end > Math.max(0, size - LOOK_BACK_BYTES); end--) if (bytes[end - 1] === LF) return end;
  return size;
}

/**
 * Finds records without reading their cells, by the rules that csv-parse follows under relax_quotes: a quote opens a
 * cell only at its start. One rule is added, because csv-parse would swallow rows: a quote that spans lines must
 * close at the end of a cell. `bytes` starts at a record; unless `isLast`, its unfinished last record is left out.
 */
export function findBoundaries(bytes: Uint8Array, delimiter: string, firstLine: number, isLast: boolean): Boundaries {
  const found: Boundaries = {
    starts: [],
    lines: [],
    widths: [],

    omit: [],
    end: 0,
    nextLine: firstLine,
    openQuote: null,
  };
  const separator = delimiter.charCodeAt(0);
  const size = isLast ? bytes.length : worthSearching(bytes);
  let line = firstLine;
  let width = 1;
  let isBlank = true;
  /** A run of empty rows is one range: there may be a million, as under a spreadsheet's table. */
  let followsOmitted = false;
  /** Where the cell began, while it holds only padding; else -1. */
  let cellStart = 0;

  for (let at = 0; at < size || (at === size && isLast); at++) {
    const byte = at < size ? bytes[at] : LF;
    if (byte === separator) {
      width++;
      cellStart = at + 1;
    } else if (byte === LF || byte === CR) {
      if (!isBlank) {
        found.starts.push(found.end);
        found.lines.push(found.nextLine);
        found.widths.push(width);
        followsOmitted = false;
      } else if (followsOmitted) found.omit[found.omit.length - 1] = at;
      else if ((followsOmitted = at > found.end)) found.omit.push(found.end, at);
      if (byte === CR && bytes[at + 1] === LF) at++;
      found.end = cellStart = Math.min(at + 1, size);
      found.nextLine = ++line;
      width = 1;
      isBlank = true;
    } else if (byte === QUOTE && cellStart >= 0) {
      if (at > cellStart) found.omit.push(cellStart, at);
      const opened = line;
      for (at++; at < size; at++) {
        const inner = bytes[at];
        if (inner > QUOTE) continue;
        if (inner === QUOTE) {
          if (bytes[at + 1] !== QUOTE) break;
          at++;
        } else if (inner === LF || (inner === CR && bytes[at + 1] !== LF)) line++;
        else if (inner === NUL) throw binaryFile(line);
      }
      if (at >= size) return { ...found, openQuote: { line: opened, broken: isLast } };
      let next = at + 1;
      while (next < size && bytes[next] !== separator && (bytes[next] === SPACE || bytes[next] === TAB)) next++;
      const endsCell = next === size || bytes[next] === separator || bytes[next] === LF || bytes[next] === CR;
      if (!endsCell && line > opened) return { ...found, openQuote: { line: opened, broken: true } };
      if (endsCell && next > at + 1) found.omit.push(at + 1, next);
      cellStart = -1;
      isBlank = false;
    } else if (byte > QUOTE) {
      // Most of a file passes through this loop, which counts separators without a branch to mispredict.
      let last = byte;
      for (; at + 1 < size; at++) {
        const next = bytes[at + 1];
        if (next <= QUOTE) break;
        width += ((next ^ separator) - 1) >>> 31;
        last = next;
      }
      cellStart = last === separator ? at + 1 : -1;
      isBlank = false;
    } else if (byte !== SPACE && byte !== TAB) {
      if (byte === NUL) throw binaryFile(line);
      cellStart = -1;
      isBlank = false;
    }
  }
  return found;
}

/** The bytes without the ranges of `Boundaries.omit`. */
export function withoutRanges(bytes: Uint8Array, omit: readonly number[]): Uint8Array {
  if (omit.length === 0) return bytes;
  const kept = new Uint8Array(bytes.length);
  let size = 0;
  for (let range = 0, at = 0; at < bytes.length; at++) {
    if (at === omit[range]) {
      at = omit[range + 1] - 1;
      range += 2;
    } else kept[size++] = bytes[at];
  }
  return kept.subarray(0, size);
}
