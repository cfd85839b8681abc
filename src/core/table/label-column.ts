import type { Notice } from '../notice';
import { listOf, quoted } from '../words';
import { pieceOf, type Block } from './block';
import type { ColumnPlan } from './column-plan';
import { countLevels, type Counts } from './counts';
import { type DeferredLabels, withDeferredLabels } from './deferred-labels';
import { UNEVEN, type CodedColumn, type Keeps, type LabelCoder } from './label-coder';
import { labelAt, labelCount } from './labels';
import { looksLikeText } from './looks-like-text';
import { hasVariants, MERGES_SHOWN, mergeLabels, type Merges } from './merge-labels';
import { lineInRuns } from './row-lines';
import type { LabelColumn } from './table';

/** How many levels are padded in more than one way, and the first few of them. */
function unevenlyPadded({ levels, paddings }: CodedColumn): { count: number; labels: string[] } {
  const found = { count: 0, labels: [] as string[] };
  paddings?.forEach((padding, level) => {
    if (padding === UNEVEN && found.count++ < MERGES_SHOWN) found.labels.push(labelAt(levels, level));
  });
  return found;
}

function mergeNotice(
  name: string,
  merges: Merges,
  padded: ReturnType<typeof unevenlyPadded>,
  lines: number[],
): Notice[] {
  const phrases = [
    ...merges.pairs.map((pair) => pair.map(quoted).join(' into ')),
    ...padded.labels.map((label) => `${quoted(label)} with and without padding`),
  ];
  if (phrases.length === 0) return [];
  const message =
    `${quoted(name)} has labels that differ only by spaces, letter case or Unicode form, ` +
    `which were merged: ${listOf(phrases, 'and', MERGES_SHOWN, merges.count + padded.count)}.`;
  return [{ code: 'merged-labels', severity: 'info', column: name, message, ...(lines.length > 0 && { lines }) }];
}

interface BuiltLabels {
  column: LabelColumn;
  notices: Notice[];
  missingSpellings: Set<string>;
  isKept: boolean;
}

/** Gives a function that builds each column of labels, or defers it if it is not kept. */
export function labelColumnBuilder(blocks: readonly Block[], rowCount: number, coder: LabelCoder) {
  const code: DeferredLabels['code'] = (column, isKept) =>
    buildLabelColumn(blocks, rowCount, column, coder, () => isKept).column;
  return (plan: ColumnPlan, keeps: Keeps): BuiltLabels => {
    const built = buildLabelColumn(blocks, rowCount, plan, coder, keeps);
    if (!built.isKept)
      built.column = withDeferredLabels(built.column, { levelCount: labelCount(built.column.levels), code });
    return built;
  };
}

function buildLabelColumn(
  blocks: readonly Block[],
  rowCount: number,
  { name, field, type }: Pick<ColumnPlan, 'name' | 'field' | 'type'>,
  coder: LabelCoder,
  keeps: Keeps,
): BuiltLabels {
  const pieces = blocks.map((block) => pieceOf(block, field)).filter((piece) => piece.kind === 'spellings');
  const coded = coder.code(pieces, rowCount, keeps);
  const { codes, levels, missing, missingSpellings, isKept } = coded;
  let counted: Counts | undefined;
  const counts = () => (counted ??= countLevels(codes, labelCount(levels)));
  const padded = unevenlyPadded(coded);
  const isText =
    type === 'text' || (type === 'labels' && looksLikeText(levels, labelCount(levels), rowCount - missing, counts));
  const merges: Merges =
    !isText && hasVariants(coded, coder.index)
      ? mergeLabels(coded, counts(), coder.index)
      : { levels, count: 0, pairs: [], rows: [] };
  const lines = merges.rows.map((row) => lineInRuns(blocks, row));
  return {
    column: { name, field, type: isText ? 'text' : 'category', missing, codes, levels: merges.levels },
    notices: mergeNotice(name, merges, padded, lines),
    missingSpellings,
    isKept,
  };
}
