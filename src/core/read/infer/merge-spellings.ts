import { NULL_SPELLINGS } from '../../cells/missing';
import { mergeKeyFor } from '../../cells/spelling-key';
import type { Notice } from '../../notice';
import { positionsWhere } from '../../table/cells';
import { codedAs, type CodedLevels, codeLevels, countCodes } from '../../table/code-levels';
import { countLevels, decodeTexts, levelList } from '../../table/levels';
import { LINES_SHOWN, linesOf } from '../../table/lines';
import type { LevelColumn, Table } from '../../table/table';
import { quotingCells, say } from '../../wording';
import { listOf, quoted } from '../../words';
import type { SpellingPiece } from './pieces';

const MERGES_SHOWN = 3;
/** A column with more levels than this holds identifiers, which are not worth merging. */
const MOST_MERGED = 2 ** 20;

/** The levels that the file pads with spaces in more than one way. */
function unevenlyPadded(pieces: readonly SpellingPiece[]): string[] {
  if (pieces.every(({ paddings }) => !paddings)) return [];
  const firstPadding = new Map<string, number>();
  const uneven = new Set<string>();
  for (const { text, paddings } of pieces) {
    decodeTexts(text).forEach((label, code) => {
      const padding = paddings?.[code] ?? 0;
      if (!firstPadding.has(label)) firstPadding.set(label, padding);
      else if (label && firstPadding.get(label) !== padding) uneven.add(label);
    });
  }
  return [...uneven].sort();
}

/** For each level, the most common spelling that has its key, or on a tie the one that comes first in the file. */
function commonestSpellings(spellings: string[], column: CodedLevels): string[] {
  const keys = spellings.map(mergeKeyFor(spellings));
  if (new Set(keys).size === keys.length) return spellings;
  const counts = countCodes(column);
  // Other programs load None as null, and exports map a null back to that spelling, so it must win the merge.
  spellings.forEach((label, level) => NULL_SPELLINGS.includes(label) && (counts[level + 1] = column.codes.length));
  const best = new Map<string, number>();
  for (const code of new Set(column.codes)) {
    const rival = best.get(keys[code - 1]);
    if (rival === undefined || counts[code] > counts[rival]) best.set(keys[code - 1], code);
  }
  return keys.map((key) => spellings[(best.get(key) ?? 0) - 1]);
}

/** Makes one level of spellings that differ only by spaces, letter case or Unicode form. */
export function mergeSpellings(
  column: LevelColumn,
  pieces: readonly SpellingPiece[],
  table: Pick<Table, 'lines'>,
): { column: LevelColumn; notices: Notice[] } {
  if (countLevels(column.levels) > MOST_MERGED) return { column, notices: [] };
  const spellings = levelList(column.levels);
  const kept = commonestSpellings(spellings, column);
  const isChanged = (code: number) => kept[code - 1] !== spellings[code - 1];
  const changed = kept === spellings ? [] : [...new Set(column.codes)].filter(isChanged);
  const phrases = [
    ...changed.map((code) => `${quoted(spellings[code - 1])} into ${quoted(kept[code - 1])}`),
    ...unevenlyPadded(pieces).map((label) => `${quoted(label)} with and without padding`),
  ];
  if (phrases.length === 0) return { column, notices: [] };

  const { name, codes } = column;
  const lead = `${quoted(name)} has labels that differ only by spaces, letter case or Unicode form, which were merged`;
  const examples = quotingCells(`: ${listOf(phrases, 'and', MERGES_SHOWN)}`);
  const notice: Notice = { code: 'merged-labels', severity: 'info', column: name, ...say`${lead}${examples}.` };
  if (changed.length === 0) return { column, notices: [notice] };
  const rows = positionsWhere(codes.length, (row) => isChanged(codes[row]), LINES_SHOWN);
  return {
    column: { ...column, ...codeLevels([codedAs(kept, codes)]) },
    notices: [{ ...notice, lines: linesOf(table, rows) }],
  };
}
