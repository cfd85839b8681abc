import { cutChunks } from './chunks';
import { withDoubledQuotes } from './escapes';
import { findStart } from './open-csv';

/** Past this size, marking a cell or a record instead of its line is not worth a second pass over the file. */
export const MOST_BYTES_SEARCHED = 50 * 2 ** 20;

/** The text of the records that start on these lines. */
export function recordsAt(utf8: Uint8Array, delimiter: string, wanted: ReadonlySet<number>): Map<number, string> {
  const text = withDoubledQuotes(utf8);
  const records = new Map<number, string>();
  const last = [...wanted].reduce((a, b) => Math.max(a, b), 0);
  for (const { chunk, found } of cutChunks(text, findStart(text).from, delimiter)) {
    if (chunk.line > last) break;
    found.lines.forEach((line, record) => {
      if (!wanted.has(line)) return;
      const bytes = text.subarray(chunk.start, chunk.end).subarray(found.starts[record], found.starts[record + 1]);
      records.set(line, firstRecord(new TextDecoder().decode(bytes), delimiter));
    });
  }
  return records;
}

/** The first record of a text, without its line end and the empty rows that follow it. */
function firstRecord(text: string, delimiter: string): string {
  const lastContent = text.split('').findLastIndex((letter) => !`${delimiter} \t\r\n`.includes(letter));
  const lineEnd = text.slice(lastContent + 1).search(/[\r\n]/);
  return lineEnd < 0 ? text : text.slice(0, lastContent + 1 + lineEnd);
}
