import type { Notice } from '../notice';
import { sharedCodes } from '../shared-arrays';
import { listOf, quoted } from '../words';
import { countsOf, paddedSpellingsOf, pieceOf, type Block, type SpellingPiece } from './block';
import type { ColumnPlan } from './column-plan';
import { LevelPool } from './level-pool';
import { isMissingLabel } from './missing';
import { normalizeName } from './names';
import { lineOf } from './row-lines';
import { LINES_SHOWN } from './rows';
import type { LabelColumn } from './table';

/** The bytes that building a column takes for each level, besides the column itself. */
export const SCRATCH_PER_LEVEL = 26;

const MISSING = -1;
const encoder = new TextEncoder();
const byteLength = (text: string): number => (text === '' ? 0 : encoder.encode(text).length);

/** A column's distinct cells, trimmed. */
interface Levels {
  pool: LevelPool;
  /** For each piece, the level of each of its spellings, or MISSING. */
  ofSpelling: Int32Array[];
  counts: Uint32Array;
  /** Levels that came with different amounts of padding. */
  unevenlyPadded: Set<number>;
  /** How missing was written, other than as an empty cell. */
  missingSpellings: Set<string>;
  /** Spaces between the words of all the cells. */
  spaces: number;
}

function gatherLevels(pieces: readonly SpellingPiece[]): Levels {
  const mostLevels = pieces.reduce((sum, { offsets }) => sum + offsets.length - 1, 0);
  const pool = new LevelPool(
    pieces.map(({ text }) => text),
    mostLevels,
  );
  const counts = new Uint32Array(mostLevels);
  const paddings = new Uint8Array(mostLevels);
  const unevenlyPadded = new Set<number>();
  const missingSpellings = new Set<string>();
  let spaces = 0;
  const ofSpelling = pieces.map((piece, source) => {
    const rows = countsOf(piece);
    const levels = paddedSpellingsOf(piece).map((spelling, code) => {
      const cell = spelling.trim();
      if (isMissingLabel(cell)) {
        if (cell) missingSpellings.add(cell);
        return MISSING;
      }
      const start = piece.offsets[code] + byteLength(spelling.slice(0, spelling.indexOf(cell)));
      const end = piece.offsets[code + 1] - byteLength(spelling.slice(spelling.indexOf(cell) + cell.length));
      const level = pool.add(source, start, end);
      const padding = Math.min(spelling.length - cell.length, 255);
      if (counts[level] === 0) paddings[level] = padding;
      else if (paddings[level] !== padding) unevenlyPadded.add(level);
      counts[level] += rows[code];
      for (let at = cell.indexOf(' '); at >= 0; at = cell.indexOf(' ', at + 1)) spaces += rows[code];
      return level;
    });
    return Int32Array.from(levels);
  });
  return { pool, ofSpelling, counts, unevenlyPadded, missingSpellings, spaces };
}

/** Text is labels that hardly repeat, or sentences that repeat little. A few rows cannot show the first. */
export function looksLikeText(distinct: number, filled: number, spaces: number): boolean {
  const distinctShare = distinct / filled;
  return (filled >= 20 && distinctShare > 2 / 3) || (distinct >= 10 && spaces >= 5 * filled && distinctShare > 1 / 4);
}

function isText({ pool, counts, spaces }: Levels): boolean {
  const filled = counts.subarray(0, pool.size).reduce((sum, count) => sum + count, 0);
  return looksLikeText(pool.size, filled, spaces);
}

/** Among these labels, two spellings are one label where their keys are equal. */
export function mergeKeyFor(labels: readonly string[]): (text: string) => string {
  const keepingCase = (text: string) => text.normalize('NFC').replace(/\s+/g, ' ');
  // Case is the whole difference between a and A or Aa and aa, but not between no and No.
  const isShortCode = (text: string) =>
    text.length === 1 || (text.length === 2 && !/^(no|s[ií]|ok|ja|да)$/i.test(text));
  const areCodes = labels.every((text) => text.length <= 2);
  return (text) => {
    const keepsCase = text.length === 1 || text.toUpperCase() === 'NA' || (areCodes && isShortCode(text));
    return keepsCase ? `\0${keepingCase(text)}` : normalizeName(text);
  };
}

/** Levels that are another spelling of a commoner level, each with that level. */
function findVariants({ pool, counts }: Levels): Map<number, number> {
  const texts = Array.from({ length: pool.size }, (_, level) => pool.text(level));
  const keyOf = mergeKeyFor(texts);
  const groups = new Map<string, number[]>();
  texts.forEach((text, level) => {
    const key = keyOf(text);
    const group = groups.get(key);
    if (group) group.push(level);
    else groups.set(key, [level]);
  });
  const variants = new Map<number, number>();
  for (const group of groups.values()) {
    const [kept, ...others] = group.sort((a, b) => counts[b] - counts[a] || a - b);
    for (const level of others) variants.set(level, kept);
  }
  return variants;
}

function mergeNotice(name: string, levels: Levels, variants: Map<number, number>, lines: number[]): Notice[] {
  const text = (level: number) => quoted(levels.pool.text(level));
  const merges = [
    ...[...variants].map(([level, kept]) => `${text(level)} into ${text(kept)}`),
    ...[...levels.unevenlyPadded].map((level) => `${text(level)} with and without padding`),
  ];
  if (merges.length === 0) return [];
  const message =
    `${quoted(name)} has labels that differ only by spaces, letter case or Unicode form, ` +
    `which were merged: ${listOf(merges, 'and', 3)}.`;
  return [{ code: 'merged-labels', severity: 'info', column: name, message, ...(lines.length > 0 && { lines }) }];
}

export function buildLabelColumn(
  blocks: readonly Block[],
  rowCount: number,
  plan: ColumnPlan,
): { column: LabelColumn; notices: Notice[]; missingSpellings: Set<string> } {
  const { name, field } = plan;
  const pieces = blocks.map((block) => pieceOf(block, field)).filter((piece) => piece.kind === 'spellings');
  const levels = gatherLevels(pieces);
  const { pool, missingSpellings } = levels;
  const type = plan.type === 'text' || (plan.type === 'labels' && isText(levels)) ? 'text' : 'category';
  const variants = type === 'category' ? findVariants(levels) : new Map<number, number>();

  const { order, labels } = pool.finish((level) => !variants.has(level));
  // The counts have served, and their memory matters in a column of identifiers.
  const codeOf = levels.counts;
  order.forEach((level, index) => (codeOf[level] = index + 1));
  for (const [level, into] of variants) codeOf[level] = codeOf[into];

  const codes = sharedCodes(rowCount, order.length);
  const mergedLines: number[] = [];
  let at = 0;
  let missing = 0;
  pieces.forEach((piece, index) => {
    const ofSpelling = levels.ofSpelling[index];
    for (let row = 0; row < piece.codes.length; row++, at++) {
      const level = ofSpelling[piece.codes[row]];
      if (level === MISSING) missing++;
      else codes[at] = codeOf[level];
      if (variants.size > 0 && mergedLines.length < LINES_SHOWN && variants.has(level)) {
        mergedLines.push(lineOf(blocks[index], row));
      }
    }
  });
  return {
    column: { name, field, type, missing, codes, levels: labels },
    notices: mergeNotice(name, levels, variants, mergedLines),
    missingSpellings,
  };
}
