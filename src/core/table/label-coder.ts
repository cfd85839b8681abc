import { codeType, shared, type Codes } from '../shared-arrays';
import type { SpellingPiece } from './block';
import { EMPTY_HASH, type HashIndex, hashWith } from './hash-index';
import { copyLabels, labelAt, labelCount, sizeOfLabels } from './labels';
import { isMissingLabel, mayStartMissingLabel } from './missing';
import type { Slabs } from './slabs';
import { sortLabels } from './sort-labels';
import type { Labels } from './table';

/** The share of a column's text that its index may take. */
const INDEX_SHARE = 1 / 4;
/** Levels with no more than this share of the heap, or this many bytes, are copied so that the heap can go. */
const COPIED = { share: 1 / 4, bytes: 2 ** 20 };

/** A level's padding is 0 until it is seen, then 1 + its spaces, or this once two of them differ. */
export const UNEVEN = 255;

export interface CodedColumn {
  codes: Codes;
  levels: Labels;
  /** How missing was written, other than as an empty cell. */
  missingSpellings: Set<string>;
  /** For each level; null where no cell is padded. */
  paddings: Uint8Array | null;
}

/**
 * Turns the spellings of one column after another into sorted levels and a code for each row. The levels' text stays
 * where it is, so a column of identifiers takes eight bytes a row more than its cells.
 */
export class LabelCoder {
  /** The starts of every column's levels. What is never used takes no memory. */
  private readonly starts: Uint32Array;
  private used = 0;
  /** Where the text that was last hashed starts, and the place after it. */
  private start = 0;
  private end = 0;
  private spellingCodes = new Uint32Array(0);

  constructor(
    private readonly bytes: Uint8Array,
    mostLevels: number,
    readonly index: HashIndex,
    private readonly slabs: Slabs,
  ) {
    this.starts = shared(Uint32Array, mostLevels);
  }

  code(pieces: readonly SpellingPiece[], rowCount: number): CodedColumn {
    const { bytes, starts, used } = this;
    const room = INDEX_SHARE * pieces.reduce((sum, { text }) => sum + text.length, 0);
    const distinct = { bytes, starts: starts.subarray(used, used + this.listDistinct(pieces, room)) };
    sortLabels(distinct);
    const { levels, missingSpellings } = withoutMissing(distinct);
    const codes = this.slabs.take(codeType(labelCount(levels)), rowCount);
    const paddings = pieces.some((piece) => piece.paddings) ? new Uint8Array(labelCount(levels)) : null;
    this.codeSpellings(pieces, levels, room, codes, paddings);
    this.codeRows(pieces, codes);
    this.used += labelCount(levels);
    return { codes, levels, missingSpellings, paddings };
  }

  /** Moves the levels of all the columns out of the heap, unless they are much of it. */
  leaveHeap(allLevels: readonly Labels[]): void {
    const most = Math.max(COPIED.bytes, COPIED.share * this.bytes.length);
    const size = allLevels.reduce((sum, levels) => sum + sizeOfLabels(levels, most - sum), 0);
    if (size > most) return;
    const bytes = shared(Uint8Array, size);
    let end = 0;
    for (const levels of allLevels) {
      end = copyLabels(levels, bytes, end, levels.starts);
      levels.bytes = bytes;
    }
  }

  private hashAt(start: number): number {
    const { bytes } = this;
    let hash = EMPTY_HASH;
    let at = start;
    for (let byte = bytes[at++]; byte !== 0; byte = bytes[at++]) hash = hashWith(hash, byte);
    this.start = start;
    this.end = at;
    return hash;
  }

  /** Whether a level of the present column is the text that was last hashed. */
  private readonly isHashed = (level: number): boolean => {
    const { bytes, start, end } = this;
    const other = this.starts[this.used + level];
    if (other === start) return true;
    for (let at = 0; at < end - start; at++) if (bytes[start + at] !== bytes[other + at]) return false;
    return true;
  };

  /** Adds the start of each distinct spelling to `starts`, and counts them. */
  private listDistinct(pieces: readonly SpellingPiece[], room: number): number {
    const { index, starts, used } = this;
    const spellingCount = pieces.reduce((sum, { count }) => sum + count, 0);
    let listed = 0;
    index.inParts(spellingCount, room, (part) => {
      for (const { text, count } of pieces) {
        for (let spelling = 0, start = text.byteOffset; spelling < count; spelling++, start = this.end) {
          const hash = this.hashAt(start);
          if (index.partOf(hash) !== part) continue;
          const slot = index.slotOf(hash, this.isHashed);
          if (index.itemIn(slot) >= 0) continue;
          starts[used + listed] = start;
          index.put(slot, hash, listed++);
        }
      }
    });
    return listed;
  }

  /** Leaves the codes of a piece's spellings in its first rows: an array of their own would be as large as the text. */
  private codeSpellings(
    pieces: readonly SpellingPiece[],
    { starts }: Labels,
    room: number,
    codes: Codes,
    paddings: Uint8Array | null,
  ): void {
    const { index } = this;
    index.inParts(starts.length, room, (part) => {
      for (let level = 0; level < starts.length; level++) {
        const hash = this.hashAt(starts[level]);
        if (index.partOf(hash) === part) index.put(index.slotOf(hash, this.isHashed), hash, level);
      }
      let firstRow = 0;
      for (const piece of pieces) {
        for (let spelling = 0, start = piece.text.byteOffset; spelling < piece.count; spelling++, start = this.end) {
          const hash = this.hashAt(start);
          if (index.partOf(hash) !== part) continue;
          const level = index.itemIn(index.slotOf(hash, this.isHashed));
          codes[firstRow + spelling] = level + 1;
          if (!paddings || level < 0) continue;
          const padding = 1 + Math.min(piece.paddings?.[spelling] ?? 0, UNEVEN - 2);
          paddings[level] = paddings[level] === 0 || paddings[level] === padding ? padding : UNEVEN;
        }
        firstRow += piece.codes.length;
      }
    });
  }

  private codeRows(pieces: readonly SpellingPiece[], codes: Codes): void {
    let firstRow = 0;
    for (const { count, codes: spellings } of pieces) {
      if (this.spellingCodes.length < count) this.spellingCodes = new Uint32Array(2 * count);
      const { spellingCodes } = this;
      for (let spelling = 0; spelling < count; spelling++) spellingCodes[spelling] = codes[firstRow + spelling];
      for (let row = 0; row < spellings.length; row++) codes[firstRow + row] = spellingCodes[spellings[row]];
      firstRow += spellings.length;
    }
  }
}

/** Takes out, in place, the spellings of missing. */
function withoutMissing(distinct: Labels): Pick<CodedColumn, 'levels' | 'missingSpellings'> {
  const { bytes, starts } = distinct;
  const missingSpellings = new Set<string>();
  let kept = 0;
  for (let level = 0; level < starts.length; level++) {
    const label = mayStartMissingLabel(bytes[starts[level]]) ? labelAt(distinct, level) : null;
    if (label === null || !isMissingLabel(label)) starts[kept++] = starts[level];
    else if (label) missingSpellings.add(label);
  }
  return { levels: { bytes, starts: starts.subarray(0, kept) }, missingSpellings };
}
