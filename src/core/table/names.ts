import { InputError } from '../errors';
import { listOf, quoted } from '../words';
import type { Column, Table } from './table';

/** The form in which names and labels are compared: spaces, letter case and Unicode form make no difference. */
export const normalizeName = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

export function findColumn(table: Pick<Table, 'columns'>, name: string): Column {
  const wanted = normalizeName(name);
  const column =
    table.columns.find((candidate) => candidate.name === name) ??
    table.columns.find((candidate) => normalizeName(candidate.name) === wanted);
  if (column) return column;
  const names = table.columns.map((candidate) => quoted(candidate.name));
  throw new InputError(`There is no column ${quoted(name)}; choose from ${listOf(names, 'or', 12)}.`);
}
