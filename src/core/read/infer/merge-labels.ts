import { mergeKeyFor } from '../../cells/label-key';
import { NULL_LABELS } from '../../cells/missing';
import { positionsWhere } from '../../table/cells';
import { codedAs, type CodedLabels, codeLabels, countCodes } from '../../table/code-labels';
import { decodeTexts, labelCount, labelList } from '../../table/labels';
import { LINES_SHOWN, linesOf } from '../../table/lines';
import type { LabelColumn, Table } from '../../table/table';
import { listOf, quoted } from '../../words';
import type { SpellingPiece } from './pieces';
import { type Notice } from '../../notice';
import { quotingCells, say } from '../../wording';

const MERGES_SHOWN = 3;
/** A column of more labels holds identifiers, which nobody types in two ways. */
const MOST_MERGED = 2 ** 20;

/** The labels that the file pads with spaces in more than one way. */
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

/** For each label, the commonest spelling that has its key, or on a tie the one that comes first in the file. */
function commonestSpellings(labels: string[], column: CodedLabels): string[] {
  const keys = labels.map(mergeKeyFor(labels));
  if (new Set(keys).size === keys.length) return labels;
  const counts = countCodes(column);
  // Other programs load None as null, so it is the spelling that a null must find.
  labels.forEach((label, level) => NULL_LABELS.includes(label) && (counts[level + 1] = column.codes.length));
  const best = new Map<string, number>();
  for (const code of new Set(column.codes)) {
    const rival = best.get(keys[code - 1]);
    if (rival === undefined || counts[code] > counts[rival]) best.set(keys[code - 1], code);
  }
  return keys.map((key) => labels[(best.get(key) ?? 0) - 1]);
}

/** Makes one label of spellings that differ only by spaces, letter case or Unicode form. */
export function mergeLabels(
  column: LabelColumn,
  pieces: readonly SpellingPiece[],
  table: Pick<Table, 'lines'>,
): { column: LabelColumn; notices: Notice[] } {
  if (labelCount(column.levels) > MOST_MERGED) return { column, notices: [] };
  const labels = labelList(column.levels);
  const kept = commonestSpellings(labels, column);
  const isChanged = (code: number) => kept[code - 1] !== labels[code - 1];
  const changed = kept === labels ? [] : [...new Set(column.codes)].filter(isChanged);
  const phrases = [
    ...changed.map((code) => `${quoted(labels[code - 1])} into ${quoted(kept[code - 1])}`),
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
    column: { ...column, ...codeLabels([codedAs(kept, codes)]) },
    notices: [{ ...notice, lines: linesOf(table, rows) }],
  };
}
