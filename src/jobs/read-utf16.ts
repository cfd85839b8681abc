import { lastAtMost } from '../core/link/places';
import { passingRoom, sharedCopy } from '../core/shared-arrays';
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

const PIECES_AT_ONCE = 8;
const encoder = new TextEncoder();
const utf8Room = passingRoom();

/** Fills the bytes with the file's text as UTF-8, and counts them. They are too few only if the file has changed. */
export function readAsUtf8({ read }: Bytes, pieces: Utf16Pieces, start: number, bytes: Uint8Array): number {
  const { encoding, fileStarts, starts } = pieces;
  const last = Math.min(lastAtMost(starts, start + bytes.length) + 1, starts.length - 1);
  const decode = strictDecoder(encoding);
  let filled = 0;
  for (let first = lastAtMost(starts, start); first < last; first += PIECES_AT_ONCE) {
    const after = Math.min(first + PIECES_AT_ONCE, last);
    const utf8 = utf8Room(starts[after] - starts[first]);
    const { written } = encoder.encodeInto(decode(read(fileStarts[first], fileStarts[after])) ?? '', utf8);
    const wanted = utf8.subarray(
      Math.max(0, start - starts[first]),
      Math.min(written, start + bytes.length - starts[first]),
    );
    bytes.set(wanted, filled);
    filled += wanted.length;
  }
  return filled;
}
