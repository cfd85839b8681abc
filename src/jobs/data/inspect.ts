import { type Reading, tableSchema } from '../../core/experiment';
import type { Notice } from '../../core/notice';
import { parseSettings } from '../../core/parse-settings';
import { auditColumns } from '../../core/prepare/audit/column-audit';
import { leftOutNotices } from '../../core/prepare/audit/notices';
import { repeatedIdentifierNotices } from '../../core/prepare/audit/repeated-identifiers';
import type { LeftOutReason } from '../../core/prepare/problem';
import { guessTarget, taskOf } from '../../core/prepare/target/guess-target';
import { unknownClasses } from '../../core/prepare/target/missing-classes';
import { MOST_CLASSES, type Target } from '../../core/prepare/target/target';
import { firstPositions } from '../../core/table/cells';
import { distinctValues } from '../../core/table/column-values';
import { countLevels, levelList } from '../../core/table/levels';
import { type Column, type ColumnType, isOrdered, sampleSize } from '../../core/table/table';
import type { Job } from '../job';

export interface ColumnSummary {
  name: string;
  type: ColumnType;
  missing: number;
  /** Null for numbers and dates that are too many to be classes. */
  distinct: number | null;
  /** The task if this column were the target, or null if it cannot be. */
  task: Target['task'] | null;
  /** How many of its labels, such as NA, would be missing and not classes. Absent where none would. */
  unknownLabels?: number;
  /** Why the column is left out by default, whatever the target. */
  leftOut: LeftOutReason | null;
}

export interface InspectResult {
  rows: number;
  /** If the rows are a random sample, the number of rows in the whole file. */
  sampledFrom?: number;
  columns: ColumnSummary[];
  suggestedTarget: string | null;
  /** For a workbook: the sheet that was read, and the sheets to choose from. */
  workbook?: { sheet: string; sheets: string[] };
  notices: Notice[];
}

function unknownLabelsOf(column: Column) {
  const canBeClasses = !isOrdered(column) && countLevels(column.levels) <= MOST_CLASSES;
  const count = canBeClasses ? unknownClasses(levelList(column.levels)).length : 0;
  return count > 0 && { unknownLabels: count };
}

export const inspect: Job<{ reading: Partial<Reading> }, InspectResult> = async ({ reading }, { session, runner }) => {
  const settings = parseSettings(tableSchema, reading);
  const table = await session.table(settings, runner);
  const { origin } = table;
  const findings = auditColumns(table, table.columns, settings);
  return {
    rows: table.rowCount,
    ...sampleSize(table),
    columns: table.columns.map((column) => ({
      name: column.name,
      type: column.type,
      missing: column.missing,
      distinct: isOrdered(column)
        ? (distinctValues(column.values, MOST_CLASSES)?.length ?? null)
        : countLevels(column.levels),
      task: taskOf(column),
      ...unknownLabelsOf(column),
      leftOut: findings.get(column)?.reason ?? null,
    })),
    suggestedTarget: guessTarget(table)?.name ?? null,
    ...(origin?.format === 'workbook' && { workbook: { sheet: origin.sheet, sheets: origin.sheets } }),
    notices: [
      ...table.notices,
      ...leftOutNotices(findings, null),
      ...repeatedIdentifierNotices(table, findings, firstPositions(table.rowCount)).map((notice) => ({
        ...notice,
        fixes: [],
      })),
    ],
  };
};
