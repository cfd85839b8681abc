import type { Reading } from '../experiment';
import type { Notice } from '../notice';
import { throwIfCancelled, type CancelFlag } from '../parallel';
import { listOf, quoted } from '../words';
import { sumOverBlocks, type Block } from './block';
import { namingNotices, onOneLine } from './column-names';
import type { ColumnPlan } from './column-plan';
import { HashIndex } from './hash-index';
import { LabelCoder } from './label-coder';
import { buildLabelColumn } from './label-column';
import type { Layout } from './layout';
import { buildOrderedColumn } from './ordered-column';
import { unusedOverrideNotices } from './overrides';
import { countRows, withLines } from './row-lines';
import { Slabs } from './slabs';
import { subtotalNotices } from './subtotals';
import { type Column, isOrdered, type Table } from './table';
import { bytesOfHeap, type TextHeap } from './text-heap';

function missingLabelsNotice(names: string[], spellings: Set<string>): Notice[] {
  if (names.length === 0) return [];
  const cells = listOf([...spellings].map(quoted), 'or', 5);
  const message = `Cells that say ${cells} are treated as missing in ${listOf(names.map(quoted), 'and', 5)}.`;
  return [{ code: 'missing-labels', severity: 'info', column: names.length === 1 ? names[0] : null, message }];
}

export interface Memory {
  /**
   * The bytes that blocks and unpacked numbers may take together. Past that, numbers stay packed until they are used.
   */
  room: number;
  /** Called between columns, when the last one's scratch space is garbage. */
  limitGarbage: () => void;
}

interface BuiltColumn {
  column: Column;
  notices: Notice[];
  missingSpellings?: Set<string>;
}

const isOrderedPlan = ({ type }: ColumnPlan): boolean => type === 'number' || type === 'date';

/** Joins the blocks into shared columns. No block may still need its spellings (see `needsSpelling`). */
export function assembleTable(
  blocks: readonly Block[],
  heap: TextHeap,
  plans: readonly ColumnPlan[],
  layout: Layout,
  reading: Reading,
  cancelled: CancelFlag,
  { room, limitGarbage }: Memory,
): Table {
  const rowCount = countRows(blocks);
  const unpackedBytes = Float64Array.BYTES_PER_ELEMENT * rowCount * plans.filter(isOrderedPlan).length;
  const staysPacked = sumOverBlocks(blocks, ({ data, text }) => data.length + text.length) + unpackedBytes > room;
  const spellingCount = sumOverBlocks(blocks, (block) => block.spellingCount);
  const slabs = new Slabs();
  const index = new HashIndex(Math.min(rowCount, spellingCount));
  const coder = new LabelCoder(bytesOfHeap(heap), spellingCount, index, slabs);

  const columns: Column[] = [];
  const columnNotices: Notice[] = [];
  const withMissingLabels: string[] = [];
  const missingSpellings = new Set<string>();
  for (const plan of plans) {
    throwIfCancelled(cancelled);
    const built: BuiltColumn = isOrderedPlan(plan)
      ? buildOrderedColumn(blocks, rowCount, plan, reading, staysPacked, slabs)
      : buildLabelColumn(blocks, rowCount, plan, coder);
    limitGarbage();
    // With neither a name nor a value, it is only what a leading or trailing delimiter leaves behind.
    const isPadding = !layout.header[plan.field] && built.column.missing === rowCount;
    if (isPadding && !built.missingSpellings?.size) continue;
    const heading = layout.header[plan.field];
    const isWrapped = heading !== plan.name && onOneLine(heading) === plan.name;
    if (isWrapped) built.column.heading = heading;
    columns.push(built.column);
    columnNotices.push(...plan.notices, ...built.notices);
    if (built.missingSpellings?.size) withMissingLabels.push(plan.name);
    for (const spelling of built.missingSpellings ?? []) missingSpellings.add(spelling);
  }
  coder.leaveHeap(columns.flatMap((column) => (isOrdered(column) ? [] : [column.levels])));
  const { headerLine, delimiter } = layout;
  const table: Table = withLines({ rowCount, columns, headerLine, delimiter, notices: [] }, blocks);
  table.notices = [
    ...layout.notices,
    ...subtotalNotices(table),
    ...namingNotices(layout, columns),
    ...unusedOverrideNotices(reading, columns),
    ...columnNotices,
    ...missingLabelsNotice(withMissingLabels, missingSpellings),
  ];
  return table;
}
