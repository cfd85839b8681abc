import { normalizeName } from '../cells/spelling-key';
import { InputError } from '../errors';
import type { Experiment } from '../experiment';
import { type Notice, NoticedError } from '../notice';
import { findColumn } from '../table/names';
import type { Column, Table } from '../table/table';
import { quoted } from '../words';
import { auditColumns } from './audit/column-audit';
import type { Finding } from './audit/finding';
import { leftOutNotices, listOfColumns } from './audit/notices';
import type { SplitRule } from './problem';
import { weightColumn } from './weight-column';

interface ColumnChoice {
  /** Sorted by normalised name, so that the order of the file's columns cannot change the model. */
  columns: Column[];
  /** The columns that the user asked for by name. The audit never removes them. */
  named: Set<Column>;
  /** This covers unused columns too, since a repeating identifier makes a random split leak even if it is unused. */
  findings: Map<Column, Finding>;
  leftOut: Map<Column, Finding>;
  warnings: Notice[];
}

/** Chooses the features, as far as possible without the target's values. The audit looks only at `rows`. */
export function chooseColumns(
  table: Table,
  target: Column,
  rule: SplitRule,
  settings: Experiment,
  rows: Uint32Array | undefined,
  admitted: readonly string[],
): ColumnChoice {
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const find = (names: string[]) => new Set(names.map((name) => byName.get(name) ?? findColumn(table, name)));
  const listed = settings.features && find(settings.features);
  if (listed?.has(target)) {
    throw new InputError(
      `The target ${quoted(target.name)} cannot also be a feature; take it off the list of features.`,
    );
  }
  const excluded = find(settings.exclude);
  const named = new Set([...(listed ?? []), ...[...find(settings.include)].filter((column) => !excluded.has(column))]);
  const exposure = settings.exposure === undefined ? null : findColumn(table, settings.exposure);
  const weight = weightColumn(table, settings);
  if (weight && named.has(weight)) {
    throw new InputError(
      `The weight ${quoted(weight.name)} cannot also be a feature; take it off the list of features.`,
    );
  }
  const others = table.columns.filter(
    (column) =>
      column !== target && column !== exposure && column !== weight && (column !== rule.column || rule.by === 'time'),
  );
  const wanted = others.filter((column) => named.has(column) || (!listed && !excluded.has(column)));

  const findings = auditColumns(table, others, settings, rows);
  const warnings: Notice[] = [];
  const leftOut = new Map<Column, Finding>();
  for (const column of wanted) {
    const finding = findings.get(column);
    if (finding && !named.has(column) && !admitted.includes(column.name)) leftOut.set(column, finding);
  }
  if (leftOut.size === wanted.length) {
    // No other column is left, so free text and repeating identifiers are used after all.
    for (const [column, { reason, hasRepeats }] of leftOut)
      if (reason === 'free-text' || hasRepeats) leftOut.delete(column);
  }
  if (leftOut.size === wanted.length) {
    // In a table of only x and y, an x of 1, 2, 3 looks like a row number but is the only feature.
    const counter = wanted.find((column) => leftOut.get(column)?.reason === 'row-number');
    if (!counter) {
      const way =
        wanted.length > 0
          ? `include ${listOfColumns(wanted)}, left out by default, or add a column`
          : 'use at least one other column';
      throw new NoticedError(
        `No column is left to predict ${quoted(target.name)} from; ${way}.`,
        leftOutNotices(leftOut, settings.include),
      );
    }
    leftOut.delete(counter);
    const name = quoted(counter.name);
    const message = `${name} seems to number the rows, and was used only because no other column is left.`;
    warnings.push({ code: 'only-row-number', severity: 'warning', column: counter.name, message });
  }
  const columns = wanted
    .filter((column) => !leftOut.has(column))
    .map((column) => ({ column, key: normalizeName(column.name) }))
    .sort((a, b) => ((a.key === b.key ? a.column.name < b.column.name : a.key < b.key) ? -1 : 1))
    .map(({ column }) => column);
  return { columns, named, findings, leftOut, warnings };
}
