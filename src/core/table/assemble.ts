import type { Reading } from '../experiment';
import type { Notice } from '../notice';
import { throwIfCancelled, type CancelFlag } from '../parallel';
import { listOf, quoted } from '../words';
import type { Block } from './block';
import { namingNotices, onOneLine } from './column-names';
import { isOrderedPlan, type PlannedColumns } from './column-plan';
import { ColumnRoom } from './column-room';
import { HashIndex } from './hash-index';
import { type Heap, heapLike } from './heap';
import { LabelCoder } from './label-coder';
import { labelColumnBuilder } from './label-column';
import type { Layout } from './layout';
import { buildOrderedColumn } from './ordered-column';
import { unusedOverrideNotices } from './overrides';
import { countRows, withLines } from './row-lines';
import { Slabs } from './slabs';
import { subtotalNotices } from './subtotals';
import { type Column, isOrdered, type Labels, type Table } from './table';

function missingLabelsNotice(names: string[], spellings: Set<string>): Notice[] {
  if (names.length === 0) return [];
  const cells = listOf([...spellings].map(quoted), 'or', 5);
  const message = `Cells that say ${cells} are treated as missing in ${listOf(names.map(quoted), 'and', 5)}.`;
  return [{ code: 'missing-labels', severity: 'info', column: names.length === 1 ? names[0] : null, message }];
}

export interface Memory {
  /** The bytes that the blocks and the columns may take together. */
  room: number;
  /** Called between columns, when the last one's scratch space is garbage. */
  limitGarbage: () => void;
}

interface BuiltColumn {
  column: Column;
  notices: Notice[];
  missingSpellings?: Set<string>;
  isKept?: boolean;
}

/** Joins the blocks into shared columns. No block may still need its spellings (see `needsSpelling`). */
export function assembleTable(
  blocks: readonly Block[],
  heap: Heap,
  { plans, notices }: PlannedColumns,
  layout: Layout,
  reading: Reading,
  cancelled: CancelFlag,
  memory: Memory,
): Table {
  const rowCount = countRows(blocks);
  const room = new ColumnRoom(memory.room, blocks, plans, rowCount);
  const slabs = new Slabs();
  const numberStore = { heap: heapLike(heap), slabs, unpacks: room.unpacksNumbers };
  const coder = new LabelCoder(heap, room.spellingCount, new HashIndex(Math.min(rowCount, room.spellingCount)), slabs);
  const buildLabelColumn = labelColumnBuilder(blocks, rowCount, coder);

  const columns: Column[] = [];
  const keptLevels: Labels[] = [];
  const withMissingLabels: string[] = [];
  const missingSpellings = new Set<string>();
  for (const plan of plans) {
    throwIfCancelled(cancelled);
    const built: BuiltColumn = isOrderedPlan(plan)
      ? buildOrderedColumn(blocks, rowCount, plan, reading, numberStore)
      : buildLabelColumn(plan, room.keepsLabels);
    memory.limitGarbage();
    // With neither a name nor a value, it is only what a leading or trailing delimiter leaves behind.
    const isPadding = !layout.header[plan.field] && built.column.missing === rowCount;
    if (isPadding && !built.missingSpellings?.size) continue;
    const heading = layout.header[plan.field];
    const isWrapped = heading !== plan.name && onOneLine(heading) === plan.name;
    if (isWrapped) built.column.heading = heading;
    columns.push(built.column);
    if (built.isKept && !isOrdered(built.column)) keptLevels.push(built.column.levels);
    for (const notice of built.notices) notices.add(plan, notice);
    if (built.missingSpellings?.size) withMissingLabels.push(plan.name);
    for (const spelling of built.missingSpellings ?? []) missingSpellings.add(spelling);
  }
  coder.leaveHeap(keptLevels, room.spareBytes);
  const { headerLine, delimiter } = layout;
  const table: Table = withLines({ rowCount, columns, headerLine, delimiter, notices: [] }, blocks);
  table.notices = [
    ...layout.notices,
    ...subtotalNotices(table, memory.limitGarbage),
    ...namingNotices(layout, columns),
    ...unusedOverrideNotices(reading, columns),
    ...notices.all(),
    ...missingLabelsNotice(withMissingLabels, missingSpellings),
  ];
  return table;
}
