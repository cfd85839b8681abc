import { lastAtMost } from '../core/link/places';
import { sharedCopy } from '../core/shared-arrays';
import type { Bytes } from '../core/table/chunks';
import { countLineEnds, linesThatFit, strictDecoder, wrongEncoding } from '../core/table/encoding';

/** Where each piece of a UTF-16 file starts, and the last one ends: in the file, and in the same text as UTF-8. */
export interface Utf16Pieces {
  encoding: string;
  fileStarts: Uint32Array;
  starts: Uint32Array;
}

const PIECE_BYTES = 2 ** 13;
const READ_BYTES = 2 ** 18;

/** Checks the whole file, and keeps none of its text. */
export function findUtf16Pieces({ size, read }: Bytes, encoding: string): Utf16Pieces {
  const decode = strictDecoder(encoding);
  const [fileStarts, starts] = [[0], [0]];
  let line = 1;
  let endsInReturn = false;
  for (let start = 0; start < size; start += READ_BYTES) {
    const bytes = read(start, start + READ_BYTES);
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const piece = bytes.subarray(at, at + PIECE_BYTES);
      const text = decode(piece);
      if (text === null) throw wrongEncoding(encoding, line + linesThatFit(piece, encoding));
      line += countLineEnds(text) - Number(endsInReturn && text[0] === '\n');
      endsInReturn = text.endsWith('\r');
      fileStarts.push(fileStarts[fileStarts.length - 1] + 2 * text.length);
      starts.push(starts[starts.length - 1] + Buffer.byteLength(text));
    }
  }
  // Single-byte text decodes as UTF-16 without an error, but into one endless line.
  if (decode() === null || (line === 1 && size > 2)) throw wrongEncoding(encoding, line);
  return { encoding, fileStarts: sharedCopy(Uint32Array, fileStarts), starts: sharedCopy(Uint32Array, starts) };
}

/** A range of the file's text as UTF-8. It is shorter than asked for only if the file has changed. */
export function readAsUtf8({ read }: Bytes, pieces: Utf16Pieces, start: number, end: number): Uint8Array {
  const { encoding, fileStarts, starts } = pieces;
  const first = lastAtMost(starts, start);
  const after = Math.min(lastAtMost(starts, end) + 1, starts.length - 1);
  const text = strictDecoder(encoding)(read(fileStarts[first], fileStarts[after])) ?? '';
  return Buffer.from(text).subarray(start - starts[first], end - starts[first]);
}
