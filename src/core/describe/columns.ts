import { normalizeName } from '../cells/spelling-key';
import type { LeftOutReason, Problem } from '../prepare/problem';
import type { ColumnType } from '../table/table';
import { binColumn, countBars, type Distribution } from './distribution';
import { type Group, groupingOf, groupsAt } from './groups';
import { asCounts } from '../prepare/exposure';

/** Every role but `target` and `feature` is a reason for leaving the column out. `excluded` is the user's choice. */
export type ColumnRole = 'target' | 'feature' | 'excluded' | LeftOutReason;

export interface ColumnDescription {
  name: string;
  type: ColumnType;
  role: ColumnRole;
  /** Counted over the whole file. */
  missing: number;
  /** Counted over the training rows only. */
  distribution: Distribution;
}

export interface ColumnPage {
  groups: Group[];
  columns: ColumnDescription[];
  /** How many columns pass the filter, and the position among them of the first one here. */
  matches: number;
  start: number;
  total: number;
}

export interface ColumnQuery {
  /** Text that a column's name must contain. */
  filter: string;
  /** A start past the end gives the last page. */
  start: number;
  count: number;
}

const MOST_BARS = 30;

/** The target, then the other columns in the file's order. Only the page's columns have their rows read. */
export function describeColumns(problem: Problem, query: ColumnQuery): ColumnPage {
  const { table, target, train, leftOut } = problem;
  const roles = new Map<string, ColumnRole>(leftOut.map(({ column, reason }) => [column, reason]));
  for (const { name } of train.columns) roles.set(name, 'feature');
  roles.set(target.name, 'target');

  const wanted = normalizeName(query.filter);
  const matches = table.columns
    .filter(({ name }) => wanted === '' || normalizeName(name).includes(wanted))
    .sort((a, b) => Number(b.name === target.name) - Number(a.name === target.name));
  const start = Math.min(query.start, query.count * Math.floor(Math.max(0, matches.length - 1) / query.count));

  const grouping = groupingOf(problem);
  const grouped = {
    rows: train.rows,
    groups: groupsAt(grouping, asCounts(train).y),
    groupCount: grouping.groups.length,
  };
  const columns = matches.slice(start, start + query.count).map((column) => ({
    name: column.name,
    type: column.type,
    role: roles.get(column.name) ?? 'excluded',
    missing: column.missing,
    distribution: countBars(binColumn(column, train.rows, MOST_BARS), grouped),
  }));
  return { groups: grouping.groups, columns, matches: matches.length, start, total: table.columns.length };
}
