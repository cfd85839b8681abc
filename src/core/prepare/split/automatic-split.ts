import { normalizeName } from '../../cells/spelling-key';
import type { Experiment } from '../../experiment';
import { firstPositions, positionsWhere, valuesAt } from '../../table/cells';
import { levelAt } from '../../table/levels';
import { type Column, isOrdered, type Table } from '../../table/table';
import { auditColumns } from '../audit/column-audit';
import { namesKind, namesSubject } from '../audit/name-hint';
import type { SplitRule } from '../problem';
import type { Target } from '../target/target';
import { findSeries, mayBeTime } from './find-series';
import { groupsOf } from './group-split';
import { type Outcomes, outcomesOf, resemblance, scrambled } from './resemblance';

const LEAST_GROUPS = 5;
const LEAST_REPEATING = 0.05;
const LEAST_RESEMBLANCE = 0.05;

/** Chooses a random, time or group split from the data, whatever the seed. `y` has a target for each table row. */
export function automaticSplit(table: Table, target: Target, y: Float64Array, settings: Experiment): SplitRule {
  const columns = table.columns.filter(({ name }) => name !== target.name);
  const identifiers = repeatingIdentifiers(table, columns, settings);
  const random = { by: 'random', column: null, isAutomatic: true } as const;
  if (identifiers.length === 0 && !columns.some(mayBeTime)) return random;

  const rows = positionsWhere(table.rowCount, (row) => !Number.isNaN(y[row]));
  const outcomes = outcomesOf(valuesAt(y, rows), target.task === 'classification');
  const series = findSeries(columns, rows, outcomes);
  const grouping = identifiers
    .flatMap((column) => groupingBy(column, rows, outcomes) ?? [])
    .sort((a, b) => b.leak - a.leak)
    .at(0);
  // Many patients with a few visits each are split by group, but a few shops over many days are split by time.
  if (grouping && grouping.groups >= (series?.times ?? 0)) {
    return { by: 'group', column: grouping.column, isAutomatic: true };
  }
  return series ? { by: 'time', column: series.column, isAutomatic: true } : random;
}

/** The grouping column cannot also be a feature, so this skips postcodes and the like, and columns the user chose. */
function repeatingIdentifiers(table: Table, columns: Column[], settings: Experiment): Column[] {
  const named = new Set([...(settings.features ?? []), ...settings.include].map(normalizeName));
  const findings = auditColumns(table, columns, settings);
  // A study may have too few subjects for the audit to notice. Labels need a digit, to rule out Maths and History.
  const numbersSubjects = (column: Column) =>
    namesSubject(column.name) && !findings.has(column) && (isOrdered(column) || /\d/.test(levelAt(column.levels, 0)));
  return columns.filter(
    (column) =>
      (findings.get(column)?.hasRepeats || numbersSubjects(column)) &&
      !namesKind(column.name) &&
      !named.has(normalizeName(column.name)),
  );
}

/** Null unless targets are similar within groups. `leak` is that similarity times the share of repeated rows. */
function groupingBy(column: Column, rows: Uint32Array, outcomes: Outcomes) {
  const everyone = firstPositions(rows.length);
  const order = scrambled(everyone);
  const groups = groupsOf(
    column,
    order.map((position) => rows[position]),
  );
  const repeating = 1 - groups.length / rows.length;
  if (groups.length < LEAST_GROUPS || repeating < LEAST_REPEATING) return null;
  const alike = resemblance(groups, { ...outcomes, values: valuesAt(outcomes.values, order) }, everyone);
  return alike < LEAST_RESEMBLANCE ? null : { column, groups: groups.length, leak: alike * repeating };
}
