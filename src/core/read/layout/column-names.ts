import { normalizeName, withSingleSpaces } from '../../cells/spelling-key';
import type { Notice } from '../../notice';
import { listOf, quoted } from '../../words';
import type { Layout } from './layout';

const tidy = (cell: string): string => withSingleSpaces(cell.normalize('NFC'));

export const onOneLine = (cell: string): string => cell.replace(/\s*[\r\n]\s*/g, ' ');

export const positionalName = (field: number): string => `column_${field + 1}`;

/**
 * A unique, non-blank name for each field. A generated name never matches one of the file's own. Names that differ only
 * in case are both kept: if B were renamed because of b, a user who typed B would get the wrong column.
 */
export function columnNames(header: readonly string[]): string[] {
  let reserved: Set<string> | undefined;
  const seen = new Set(['']);
  const lastCopy = new Map<string, number>();
  return header.map((cell, field) => {
    const own = onOneLine(cell);
    if (!seen.has(tidy(cell))) {
      seen.add(tidy(cell));
      return own;
    }
    const base = own || positionalName(field);
    reserved ??= new Set(header.map(normalizeName));
    let name = base;
    while (reserved.has(normalizeName(name))) {
      lastCopy.set(base, (lastCopy.get(base) ?? 1) + 1);
      name = `${base}_${lastCopy.get(base)}`;
    }
    reserved.add(normalizeName(name));
    return name;
  });
}

export function namingNotices(layout: Layout, columns: readonly { name: string; field: number }[]): Notice[] {
  if (layout.headerLine === null) return [];
  const renamed = columns.filter(({ name, field }) => tidy(name) !== tidy(layout.header[field]));
  if (renamed.length === 0) return [];
  const names = renamed.map(({ name }) => quoted(name));
  const subject =
    renamed.length === 1 ? 'A column with a blank or repeated name is' : 'Columns with blank or repeated names are';
  const message = `${subject} called ${listOf(names, 'and', 5)}.`;
  return [{ code: 'renamed-columns', severity: 'info', column: renamed[0].name, message }];
}
