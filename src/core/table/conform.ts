import { InputError } from '../errors';
import { sharedCodes } from '../shared-arrays';
import { listOf, quoted } from '../words';
import { mergeKeyFor } from '../cells/label-key';
import { labelList, packLabels } from './labels';
import { matchColumns } from './names';
import type { CellFormat } from '../cells/format';
import { type Column, type ColumnType, isOrdered, type LabelColumn, type Table } from './table';

/** What a model knows of a column, and so how that column is read in any other file. */
export interface TrainedColumn {
  name: string;
  type: ColumnType;
  /** The training file's spellings of the labels. */
  labels?: readonly string[];
  /** The training file's decimal mark or order of dates. */
  format?: CellFormat;
  /** The least and greatest number or date, and whether all are whole. They settle cells that can be read two ways. */
  range?: [number, number];
  isWhole?: boolean;
}

export const expectedOf = (column: Column): TrainedColumn =>
  isOrdered(column)
    ? { name: column.name, type: column.type, format: column.format }
    : { name: column.name, type: column.type, format: column.format, labels: labelList(column.levels) };

/** The expected columns that a table has, under their expected names and with labels in their expected spellings. */
export function conform(table: Table, expected: readonly TrainedColumn[]): Table {
  const found = matchColumns(
    table,
    expected.map(({ name }) => name),
  );
  const columns = expected.flatMap(({ name, type, labels = [] }, index): Column[] => {
    const column = found[index];
    if (!column) return [];
    if (isOrdered(column) || type !== 'category') return [{ ...column, name }];
    return [{ ...respelled(column, labels), name, type }];
  });
  return { ...table, columns };
}

/** Refuses a conformed table that lacks any of these columns. */
export function requireColumns(table: Table, fileName: string, names: readonly string[]): void {
  const present = new Set(table.columns.map(({ name }) => name));
  const absent = names.filter((name) => !present.has(name));
  if (absent.length > 0) throw absentColumns(fileName, absent);
}

export function absentColumns(fileName: string, names: readonly string[]): InputError {
  const absent = names.map(quoted);
  const [what, them] = absent.length === 1 ? ['column', 'it'] : ['columns', 'them'];
  return new InputError(
    `The file ${quoted(fileName)} lacks the ${what} ${listOf(absent, 'and', 12)}; add ${them} or choose another file.`,
  );
}

function respelled(column: LabelColumn, known: readonly string[]): LabelColumn {
  const keyOf = mergeKeyFor(known);
  const spellings = new Map(known.map((label) => [keyOf(label), label]));
  const labels = labelList(column.levels).map((label) => spellings.get(keyOf(label)) ?? label);
  return { ...column, ...joinLabels([{ labels, codes: column.codes }]) };
}

/** Surrogates stand for code points above all others, but JavaScript sorts them below U+E000. */
const sortKey = (label: string) =>
  label.replace(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < '\ue000' ? 0x2000 : -0x800)),
  );

/** Runs of coded rows, one after another, under one sorted list of labels. */
export function joinLabels(
  parts: { labels: string[]; codes: ArrayLike<number> }[],
): Pick<LabelColumn, 'codes' | 'levels'> {
  const sorted = [...new Set(parts.flatMap(({ labels }) => labels))]
    .map((label) => ({ label, key: sortKey(label) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ label }) => label);
  const codeOf = new Map(sorted.map((label, index) => [label, index + 1]));
  const rowCount = parts.reduce((sum, { codes }) => sum + codes.length, 0);
  const codes = sharedCodes(rowCount, sorted.length);
  let at = 0;
  for (const part of parts) {
    const recoded = Uint32Array.from(['', ...part.labels], (label) => codeOf.get(label) ?? 0);
    for (let row = 0; row < part.codes.length; row++) codes[at++] = recoded[part.codes[row]];
  }
  return { codes, levels: packLabels(sorted) };
}
