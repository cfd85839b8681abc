import type { Codes } from '../shared-arrays';
import type { Alphabet } from './alphabet';
import { afterText, decodeText, JUDGED_BYTES, judgedText, splitTexts } from './labels';
import type { RowLines } from './row-lines';
import { aligned } from './slabs';

/**
 * The rows of one chunk, column by column, before any column's type is known. A column's piece is either plain numbers
 * or codes into its spellings. A few flat arrays hold it all, so it is small and cheap to send.
 */
export interface Block extends RowLines {
  /**
   * PIECE_WORDS for each column, and for one more to mark the end: its form, its offsets in the data and the text, and
   * its count of gaps or of spellings.
   */
  pieces: Uint32Array;
  data: Uint8Array;
  /** The trimmed spellings, in the heap. */
  text: Uint8Array;
  alphabet: Alphabet | undefined;
  /** Some columns again, as spellings. */
  respelled?: { fields: FieldFlags; block: Block };
}

/** 1 for each column that is meant. */
export type FieldFlags = Uint8Array;

export interface NumberPiece {
  kind: 'numbers';
  packed: Uint8Array;
  /** See `NumberPacker`. */
  gaps: number;
  fitsSingle: boolean;
  /** Whether the numbers are the times of ISO dates. */
  areDates: boolean;
  /** See `PlainNumbers`. */
  marks: number;
  sure: number;
}

export interface SpellingPiece {
  kind: 'spellings';
  codes: Codes;
  text: Uint8Array;
  alphabet: Alphabet | undefined;
  count: number;
  /** How many spaces each spelling was trimmed of, if any was. */
  paddings: Uint8Array | null;
}

export const PIECE_WORDS = 4;
/** A form is two bits for the store of codes or for the marks, then these flags, then `sure`. */
export const IS_PLAIN = 4;
export const ARE_DATES = 8;
export const FITS_SINGLE = 16;
export const IS_PADDED = 32;
export const SURE_SHIFT = 6;
export const STORES = [Uint8Array, Uint16Array, Uint32Array];
/** In place of a store: each row has a spelling of its own, since codes would take more than the repeats do. */
export const ROW_BY_ROW = 3;

let counting = new Uint32Array(0);

function codesOf({ data, rowCount }: Block, store: number, start: number): Codes {
  if (store === ROW_BY_ROW) {
    if (counting.length < rowCount) counting = new Uint32Array(2 * rowCount).map((_, row) => row);
    return counting.subarray(0, rowCount);
  }
  const Store = STORES[store];
  return new Store(data.buffer as ArrayBuffer, data.byteOffset + aligned(start, Store.BYTES_PER_ELEMENT), rowCount);
}

/** The sum of a measure over these blocks and the ones that they were read again as. */
export const sumOverBlocks = (blocks: readonly Block[], measure: (block: Block) => number): number =>
  blocks.reduce((sum, block) => sum + measure(block) + (block.respelled ? measure(block.respelled.block) : 0), 0);

export const bytesOfBlocks = (blocks: readonly Block[]): number =>
  sumOverBlocks(blocks, ({ pieces, data, text }) => pieces.byteLength + data.length + text.length);

export function pieceOf(block: Block, field: number): NumberPiece | SpellingPiece {
  const { pieces, text, alphabet, data, respelled } = block;
  if (respelled?.fields[field]) return pieceOf(respelled.block, field);
  const at = PIECE_WORDS * field;
  const form = pieces[at];
  if (form & IS_PLAIN) {
    return {
      kind: 'numbers',
      packed: data.subarray(pieces[at + 1], pieces[at + PIECE_WORDS + 1]),
      gaps: pieces[at + 3],
      fitsSingle: (form & FITS_SINGLE) !== 0,
      areDates: (form & ARE_DATES) !== 0,
      marks: form & 3,
      sure: form >>> SURE_SHIFT,
    };
  }
  const count = pieces[at + 3];
  const end = pieces[at + PIECE_WORDS + 1];
  return {
    kind: 'spellings',
    codes: codesOf(block, form & 3, pieces[at + 1]),
    text: text.subarray(pieces[at + 2], pieces[at + PIECE_WORDS + 2]),
    alphabet,
    count,
    paddings: form & IS_PADDED ? data.subarray(end - count, end) : null,
  };
}

/** The `count` of a piece of spellings, or 0 for one of numbers, without the cost of the piece. */
export function spellingCountOf({ pieces, respelled }: Block, field: number): number {
  if (respelled?.fields[field]) return spellingCountOf(respelled.block, field);
  return pieces[PIECE_WORDS * field] & IS_PLAIN ? 0 : pieces[PIECE_WORDS * field + 3];
}

/** The trimmed cells that a piece's codes stand for, as far as they are judged. Some may be equal. */
export function spellingsOf({ text, alphabet }: SpellingPiece): string[] {
  if (text.length <= JUDGED_BYTES) return splitTexts(decodeText(text, alphabet));
  const spellings: string[] = [];
  for (let at = 0; at < text.length; at = afterText(text, at)) spellings.push(judgedText(text, at, alphabet));
  return spellings;
}

/** How many rows have each spelling. */
export function countsOf({ codes, count }: SpellingPiece): Uint32Array {
  const counts = new Uint32Array(count);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}
