import { codeType, shared, sharedBuffer, type Codes } from '../shared-arrays';
import type { Alphabet } from './alphabet';
import type { SpellingPiece } from './block';
import type { HashIndex } from './hash-index';
import { bytesOfHeap, type Heap } from './heap';
import { copyLabels, judgedLabelAt, labelCount, sizeOfLabels } from './labels';
import { isMissingLabel, mayStartMissingLabel } from '../cells/missing';
import type { Slabs } from './slabs';
import { sortLabels } from './sort-labels';
import type { Labels } from './table';
import { TextFinder } from './text-finder';

/** The share of a column's text that its index may take. */
export const INDEX_SHARE = 1 / 4;
/** Levels with no more than this share of the heap, or this many bytes, are copied so that the heap can go. */
const COPIED = { share: 1 / 4, bytes: 2 ** 20 };

/** A level's padding is 0 until it is seen, then 1 + its spaces, or this once two of them differ. */
export const UNEVEN = 255;

export interface CodedColumn {
  /** Otherwise the codes and the levels last only until the next column is coded. */
  isKept: boolean;
  codes: Codes;
  levels: Labels;
  missing: number;
  /** How missing was written, other than as an empty cell. */
  missingSpellings: Set<string>;
  /** For each level; null where no cell is padded. */
  paddings: Uint8Array | null;
}

/** Whether a column of so many spellings is kept, whose codes and levels take so many bytes. */
export type Keeps = (bytes: number, spellingCount: number) => boolean;

/**
 * Turns the spellings of one column after another into sorted levels and a code for each row. The levels' text stays
 * where it is, so a column of identifiers takes eight bytes a row more than its cells.
 */
export class LabelCoder {
  private readonly bytes: Uint8Array;
  private readonly alphabet: Alphabet | undefined;
  private readonly finder: TextFinder;
  private passingCodes: SharedArrayBuffer | undefined;
  private spellingCodes = new Uint32Array(0);

  constructor(
    heap: Heap,
    mostLevels: number,
    readonly index: HashIndex,
    private readonly slabs: Slabs,
  ) {
    this.bytes = bytesOfHeap(heap);
    this.alphabet = heap.alphabet;
    // The levels of every column lie in one array, of which the unused end takes no memory.
    this.finder = new TextFinder(this.bytes, index, shared(Uint32Array, mostLevels));
  }

  code(pieces: readonly SpellingPiece[], rowCount: number, keeps: Keeps): CodedColumn {
    const { bytes, alphabet, finder } = this;
    const room = INDEX_SHARE * pieces.reduce((sum, { text }) => sum + text.length, 0);
    const spellingCount = pieces.reduce((sum, { count }) => sum + count, 0);
    const starts = finder.labels.subarray(0, this.listDistinct(pieces, spellingCount, room));
    const { levels, missingSpellings } = withoutMissing({ bytes, starts, alphabet });
    sortLabels(levels);
    const Type = codeType(labelCount(levels));
    const isKept = keeps(Type.BYTES_PER_ELEMENT * rowCount + levels.starts.byteLength, spellingCount);
    const codes = isKept
      ? this.slabs.take(Type, rowCount)
      : new Type((this.passingCodes ??= sharedBuffer(Uint32Array.BYTES_PER_ELEMENT * rowCount)), 0, rowCount);
    const paddings = pieces.some((piece) => piece.paddings) ? new Uint8Array(labelCount(levels)) : null;
    const coded = { isKept, codes, levels, missing: 0, missingSpellings, paddings };
    this.codeSpellings(pieces, room, coded);
    coded.missing = this.codeRows(pieces, codes);
    if (isKept) finder.labels = finder.labels.subarray(labelCount(levels));
    return coded;
  }

  /** Moves the levels of all the columns out of the heap, unless they are much of it or more than the room. */
  leaveHeap(allLevels: readonly Labels[], room: number): void {
    const most = Math.max(COPIED.bytes, Math.min(room, COPIED.share * this.bytes.length));
    const size = allLevels.reduce((sum, levels) => sum + sizeOfLabels(levels, most - sum), 0);
    if (size > most) return;
    const bytes = shared(Uint8Array, size);
    let end = 0;
    for (const levels of allLevels) {
      end = copyLabels(levels, bytes, end, levels.starts);
      levels.bytes = bytes;
    }
  }

  /** Lists the start of each distinct spelling as the finder's labels, and counts them. */
  private listDistinct(pieces: readonly SpellingPiece[], spellingCount: number, room: number): number {
    const { index, finder } = this;
    let listed = 0;
    index.inParts(spellingCount, room, (part) => {
      for (const piece of pieces) {
        finder.findSpellings(piece, part, (_, start, hash, slot) => {
          if (index.itemIn(slot) >= 0) return;
          finder.labels[listed] = start;
          index.put(slot, hash, listed++);
        });
      }
    });
    return listed;
  }

  /** Leaves the codes of a piece's spellings in its first rows: an array of their own would be as large as the text. */
  private codeSpellings(
    pieces: readonly SpellingPiece[],
    room: number,
    { levels, codes, paddings }: CodedColumn,
  ): void {
    const { index, finder } = this;
    // With no level there is no part to visit, and codes in passing still hold the last column's.
    if (labelCount(levels) === 0) codes.fill(0);
    index.inParts(labelCount(levels), room, (part) => {
      finder.indexLabels(labelCount(levels), part);
      let firstRow = 0;
      for (const piece of pieces) {
        finder.findSpellings(piece, part, (spelling, _start, _hash, slot) => {
          const level = index.itemIn(slot);
          codes[firstRow + spelling] = level + 1;
          if (!paddings || level < 0) return;
          const padding = 1 + Math.min(piece.paddings?.[spelling] ?? 0, UNEVEN - 2);
          paddings[level] = paddings[level] === 0 || paddings[level] === padding ? padding : UNEVEN;
        });
        firstRow += piece.codes.length;
      }
    });
  }

  /** Counts the missing rows too. */
  private codeRows(pieces: readonly SpellingPiece[], codes: Codes): number {
    let firstRow = 0;
    let missing = 0;
    for (const { count, codes: spellings } of pieces) {
      if (this.spellingCodes.length < count) this.spellingCodes = new Uint32Array(2 * count);
      for (let spelling = 0; spelling < count; spelling++) this.spellingCodes[spelling] = codes[firstRow + spelling];
      missing += recode(spellings, this.spellingCodes, codes, firstRow);
      firstRow += spellings.length;
    }
    return missing;
  }
}

function recode(spellings: Codes, spellingCodes: Uint32Array, codes: Codes, firstRow: number): number {
  let missing = 0;
  for (let row = 0; row < spellings.length; row++) {
    const code = spellingCodes[spellings[row]];
    codes[firstRow + row] = code;
    missing += Number(code === 0);
  }
  return missing;
}

/** Takes out, in place, the spellings of missing. */
function withoutMissing(distinct: Labels): Pick<CodedColumn, 'levels' | 'missingSpellings'> {
  const { bytes, starts, alphabet } = distinct;
  const missingSpellings = new Set<string>();
  let kept = 0;
  for (let level = 0; level < starts.length; level++) {
    const label = mayStartMissingLabel(bytes[starts[level]]) ? judgedLabelAt(distinct, level) : null;
    if (label === null || !isMissingLabel(label)) starts[kept++] = starts[level];
    else if (label) missingSpellings.add(label);
  }
  return { levels: { bytes, starts: starts.subarray(0, kept), alphabet }, missingSpellings };
}
