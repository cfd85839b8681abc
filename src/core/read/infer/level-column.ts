import type { Notice } from '../../notice';
import { type CodedLevels, countCodes } from '../../table/code-levels';
import { listOf, quoted } from '../../words';
import type { Piece, SpellingPiece } from './pieces';

const SPACE = 0x20;

export const spellingPieces = (pieces: readonly Piece[]): SpellingPiece[] =>
  pieces.filter((piece) => piece.kind === 'spellings');

/** A column is text if its values rarely repeat, which takes 20 rows to show, or are sentences that repeat little. */
export function looksLikeText(column: Omit<CodedLevels, 'missing'>): boolean {
  const { bytes, starts } = column.levels;

  const counts = countCodes(column);
  const filled = column.codes.length - counts[0];
  const distinct = counts.reduce((sum, count, code) => sum + Number(code > 0 && count > 0), 0);
  if (filled >= 20 && distinct > (2 / 3) * filled) return true;
  if (distinct < 10 || distinct <= filled / 4) return false;
  let spaces = 0;
  for (let level = 0; level < starts.length; level++) {
    for (let at = starts[level]; bytes[at] !== 0; at++) if (bytes[at] === SPACE) spaces += counts[level + 1];
  }
  return spaces >= 5 * filled;
}

/** Names the columns of levels in which words such as "?" or "null" were read as missing. */
export function missingLevelsNotices(columns: readonly { name: string; pieces: readonly Piece[] }[]): Notice[] {
  const found = columns
    .map(({ name, pieces }) => ({ name, cells: spellingPieces(pieces).flatMap((piece) => piece.missingSpellings) }))
    .filter(({ cells }) => cells.length > 0);
  if (found.length === 0) return [];
  const cells = listOf([...new Set(found.flatMap(({ cells }) => cells))].map(quoted), 'or', 5);
  const message = `Cells that say ${cells} are treated as missing in ${listOf(
    found.map(({ name }) => quoted(name)),
    'and',
    5,
  )}.`;
  return [{ code: 'missing-labels', severity: 'info', column: found.length === 1 ? found[0].name : null, message }];
}
