import type { Notice } from '../notice';
import { shared, sharedCodes, sharedCopy, type Codes } from '../shared-arrays';
import { listOf, quoted } from '../words';
import { countsOf, pieceOf, spellingsOf, type Block, type SpellingPiece } from './block';
import type { ColumnPlan } from './column-plan';
import { labelAt, labelCount } from './labels';
import { mergeLabels } from './merge-labels';
import { isMissingLabel } from './missing';
import { lineInRuns } from './row-lines';
import { Spellings, STARTS_LEVEL } from './sorted-spellings';
import type { LabelColumn, Labels } from './table';

/** The most bytes that building a column leaves behind for each spelling of a piece. */
const SCRATCH_PER_SPELLING = 12;

/** Text is labels that hardly repeat, or sentences that repeat little. A few rows cannot show the first. */
export function looksLikeText(distinct: number, filled: number, spaces: number): boolean {
  const distinctShare = distinct / filled;
  return (filled >= 20 && distinctShare > 2 / 3) || (distinct >= 10 && spaces >= 5 * filled && distinctShare > 1 / 4);
}

/** Lists the spellings that are labels, with one place to spare, and counts what the cells hold. */
function survey(pieces: readonly SpellingPiece[], { count, firsts }: Spellings) {
  const list = shared(Uint32Array, count + 1);
  /** How missing was written, other than as an empty cell. */
  const missingSpellings = new Set<string>();
  let listed = 0;
  let missing = 0;
  let spaces = 0;
  pieces.forEach((piece, index) => {
    const rows = countsOf(piece);
    spellingsOf(piece).forEach((cell, code) => {
      if (isMissingLabel(cell)) {
        if (cell) missingSpellings.add(cell);
        missing += rows[code];
        return;
      }
      list[listed++] = firsts[index] + code;
      for (let at = cell.indexOf(' '); at >= 0; at = cell.indexOf(' ', at + 1)) spaces += rows[code];
    });
  });
  return { list: list.subarray(0, listed + 1), missingSpellings, missing, spaces };
}

/**
 * Sorts the listed spellings into levels and codes the rows. In a column of identifiers any other array would take
 * as much as the text, so the list turns into the offsets, and a piece's rows first hold the codes of its spellings.
 */
function codeRows(pieces: readonly SpellingPiece[], spellings: Spellings, list: Uint32Array, rowCount: number) {
  const { levelCount, bytes } = spellings.sort(list.subarray(0, -1));
  const codes: Codes = sharedCodes(rowCount, levelCount);
  const firstRows = new Uint32Array(pieces.length + 1);
  pieces.forEach((piece, index) => (firstRows[index + 1] = firstRows[index] + piece.codes.length));

  const unevenlyPadded = new Set<number>();
  let size = 0;
  for (let at = 0, level = -1, padding = 0; at < list.length - 1; at++) {
    const startsLevel = list[at] >= STARTS_LEVEL;
    const spelling = list[at] & (STARTS_LEVEL - 1);
    const piece = spellings.pieceOf(spelling);
    const code = spelling - spellings.firsts[piece];
    const { text, offsets, paddings } = pieces[piece];
    if (startsLevel) {
      list[++level] = size;
      for (let from = offsets[code]; from < offsets[code + 1]; from++) bytes[size++] = text[from];
      padding = paddings?.[code] ?? 0;
    } else if (padding !== (paddings?.[code] ?? 0)) unevenlyPadded.add(level);
    codes[firstRows[piece] + code] = level + 1;
  }
  list[levelCount] = size;

  // One array for all pieces: a copy for each would leave as much garbage as the codes take.
  const ofSpelling = new Uint32Array(pieces.reduce((most, { offsets }) => Math.max(most, offsets.length), 0));
  pieces.forEach((piece, index) => {
    const first = firstRows[index];
    ofSpelling.set(codes.subarray(first, first + piece.offsets.length - 1));
    for (let row = 0; row < piece.codes.length; row++) codes[first + row] = ofSpelling[piece.codes[row]];
  });
  const offsets = list.subarray(0, levelCount + 1);
  const levels: Labels = { bytes, offsets: 2 * levelCount < list.length ? sharedCopy(Uint32Array, offsets) : offsets };
  return { codes, levels, unevenlyPadded: [...unevenlyPadded].map((level) => labelAt(levels, level)) };
}

function mergeNotice(name: string, merges: string[][], unevenlyPadded: string[], lines: number[]): Notice[] {
  const phrases = [
    ...merges.map((pair) => pair.map(quoted).join(' into ')),
    ...unevenlyPadded.map((label) => `${quoted(label)} with and without padding`),
  ];
  if (phrases.length === 0) return [];
  const message =
    `${quoted(name)} has labels that differ only by spaces, letter case or Unicode form, ` +
    `which were merged: ${listOf(phrases, 'and', 3)}.`;
  return [{ code: 'merged-labels', severity: 'info', column: name, message, ...(lines.length > 0 && { lines }) }];
}

export function buildLabelColumn(
  blocks: readonly Block[],
  rowCount: number,
  plan: ColumnPlan,
  discarded: (bytes: number) => void,
): { column: LabelColumn; notices: Notice[]; missingSpellings: Set<string> } {
  const { name, field } = plan;
  const pieces = blocks.map((block) => pieceOf(block, field)).filter((piece) => piece.kind === 'spellings');
  const spellings = new Spellings(pieces);
  const { list, missingSpellings, missing, spaces } = survey(pieces, spellings);
  discarded(SCRATCH_PER_SPELLING * spellings.count);
  const coded = codeRows(pieces, spellings, list, rowCount);
  const isText =
    plan.type === 'text' ||
    (plan.type === 'labels' && looksLikeText(labelCount(coded.levels), rowCount - missing, spaces));
  const { levels, merges, rows } = isText ? { levels: coded.levels, merges: [], rows: [] } : mergeLabels(coded);
  discarded(SCRATCH_PER_SPELLING * spellings.count);
  const lines = rows.map((row) => lineInRuns(blocks, row));
  return {
    column: { name, field, type: isText ? 'text' : 'category', missing, codes: coded.codes, levels },
    notices: mergeNotice(name, merges, coded.unevenlyPadded, lines),
    missingSpellings,
  };
}
