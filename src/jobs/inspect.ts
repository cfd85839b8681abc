import { parseSettings, type Reading, readingSchema } from '../core/experiment';
import type { Notice } from '../core/notice';
import { auditColumns } from '../core/prepare/audit/column-audit';
import { leftOutNotices, repeatedIdentifierNotices } from '../core/prepare/audit/notices';
import { guessTarget, taskOf } from '../core/prepare/guess-target';
import type { LeftOutReason } from '../core/prepare/problem';
import { MOST_CLASSES, type Target } from '../core/prepare/target';
import { distinctInColumn } from '../core/table/column-values';
import { levelCountOf } from '../core/table/deferred-labels';
import { type ColumnType, isOrdered } from '../core/table/table';
import type { Job } from './job';
import { garbageFor } from './read-memory';
import { garbageLimit } from './threads/collect';

export interface ColumnSummary {
  name: string;
  type: ColumnType;
  missing: number;
  /** Null for numbers and dates that are too many to be classes. */
  distinct: number | null;
  /** What predicting this column would be, or null if it cannot be the target. */
  task: Target['task'] | null;
  /** Why the column is left out by default, whatever the target. */
  leftOut: LeftOutReason | null;
}

export interface InspectResult {
  rows: number;
  columns: ColumnSummary[];
  suggestedTarget: string | null;
  notices: Notice[];
}

function* inTurn<Item>(items: readonly Item[], beforeEach: () => void): Generator<Item> {
  for (const item of items) {
    beforeEach();
    yield item;
  }
}

export const inspect: Job<{ reading: Partial<Reading> }, InspectResult> = async ({ reading }, { session, runner }) => {
  const settings = parseSettings(readingSchema, reading);
  const limit = garbageLimit();
  const table = await session.table(settings, runner);
  const limitGarbage = () => limit(garbageFor(table.columns.length));
  const findings = auditColumns(table, inTurn(table.columns, limitGarbage), settings);
  return {
    rows: table.rowCount,
    columns: Array.from(inTurn(table.columns, limitGarbage), (column) => ({
      name: column.name,
      type: column.type,
      missing: column.missing,
      distinct: isOrdered(column) ? (distinctInColumn(column, MOST_CLASSES)?.length ?? null) : levelCountOf(column),
      task: taskOf(column),
      leftOut: findings.get(column)?.reason ?? null,
    })),
    suggestedTarget: guessTarget(table)?.name ?? null,
    notices: [
      ...table.notices,
      ...leftOutNotices(findings, null),
      ...repeatedIdentifierNotices(table, findings).map((notice) => ({ ...notice, fixes: [] })),
    ],
  };
};
