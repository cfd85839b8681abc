import { findBoundaries } from '../core/table/boundaries';
import { cutChunks } from '../core/table/chunks';
import { decodeLines } from '../core/table/encoding';
import { bytesOf, type Content } from './read-content';
import { findStart } from './read-layout';

/** Past this size, marking a cell or a record instead of its line is not worth a second pass over the file. */
export const MOST_BYTES_SEARCHED = 50 * 2 ** 20;

/** The text of the records that start on these lines. */
export function recordsAt(content: Content, delimiter: string, wanted: ReadonlySet<number>): Map<number, string> {
  const records = new Map<number, string>();
  const pending = [...wanted].sort((a, b) => b - a);
  for (const { chunk, bytes } of cutChunks(bytesOf(content), findStart(content).from, delimiter)) {
    const { starts, lines } = findBoundaries(bytes, delimiter, chunk.line, true);
    for (let line = pending.at(-1); line !== undefined && line <= lines[lines.length - 1]; line = pending.at(-1)) {
      pending.pop();
      const index = lines.indexOf(line);
      if (index < 0) continue;
      const rest = bytes.subarray(starts[index], starts[index + 1]);
      let text = '';
      decodeLines(rest, content.encoding, line, (part) => (text += part));
      records.set(line, firstRecord(text, delimiter));
    }
    if (pending.length === 0) break;
  }
  return records;
}

/** Without its line end and the empty rows that follow it. */
function firstRecord(text: string, delimiter: string): string {
  const lastContent = text.split('').findLastIndex((letter) => !`${delimiter} \t\r\n`.includes(letter));
  const lineEnd = text.slice(lastContent + 1).search(/[\r\n]/);
  return lineEnd < 0 ? text : text.slice(0, lastContent + 1 + lineEnd);
}
