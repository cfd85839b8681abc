import { normalizeName } from '../cells/spelling-key';
import { InputError } from '../errors';
import { listOf, quoted } from '../words';
import { either, say } from '../wording';

/** The column of each name, if there is one. An exact match comes first, and no column serves two names. */
export function matchColumns<Named extends { name: string }>(
  { columns }: { columns: Named[] },
  names: readonly string[],
): (Named | undefined)[] {
  const exact = new Map(columns.map((column) => [column.name, column]));
  const found = names.map((name) => exact.get(name));
  if (!found.includes(undefined)) return found;
  const taken = new Set(found);
  const spare = columns.filter((column) => !taken.has(column)).reverse();
  const loose = new Map(spare.map((column) => [normalizeName(column.name), column]));
  return found.map((column, index) => {
    if (column) return column;
    const key = normalizeName(names[index]);
    const match = loose.get(key);
    loose.delete(key);
    return match;
  });
}

export function findColumn<Named extends { name: string }>(table: { columns: Named[] }, name: string): Named {
  const column = table.columns.find((candidate) => candidate.name === name) ?? matchColumns(table, [name])[0];
  if (column) return column;
  const [only] = table.columns;
  if (table.columns.length === 1 && normalizeName(only.name).split(' ').includes(normalizeName(name))) {
    const wayOut = either({ terminal: 'use --delimiter space', editor: 'save it with commas between them' });
    throw new InputError(
      say`The file was read as the one column ${quoted(only.name)}; if spaces separate its cells, ${wayOut}.`,
    );
  }
  const names = table.columns.map((candidate) => quoted(candidate.name));
  throw new InputError(`There is no column ${quoted(name)}; choose from ${listOf(names, 'or', 12)}.`);
}
