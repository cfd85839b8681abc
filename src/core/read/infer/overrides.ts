import { normalizeName } from '../../cells/spelling-key';
import type { Reading } from '../../experiment';
import type { Fix, Notice } from '../../notice';
import { listOf, quoted } from '../../words';

/** The user's choice of how one column is read. */
export type Override = Omit<Reading['columns'][number], 'name'>;

/** The overrides by the position of their column. As in `findColumn`, an exact name comes before a loose match. */
export function overridesByField(reading: Reading, names: readonly string[]): Map<number, Override> {
  const overrides = new Map<number, Override>();
  if (reading.columns.length === 0) return overrides;
  const exact = new Map(names.map((name, field) => [name, field]));
  const loose = new Map(names.map((name, field) => [normalizeName(name), field] as const).reverse());
  for (const { name, ...override } of reading.columns) {
    const field = exact.get(name) ?? loose.get(normalizeName(name)) ?? -1;
    overrides.set(field, { ...overrides.get(field), ...override });
  }
  return overrides;
}

/** A fix that changes how one column is read and keeps every other choice. */
export function columnFix(reading: Reading, name: string, label: string, change: Override): Fix {
  const current = reading.columns.findLast((column) => column.name === name);
  const others = reading.columns.filter((column) => column !== current);
  return { label, patch: { columns: [...others, { ...current, name, ...change }] } };
}

/** An override may outlive its column, and must not stop the file from being read. */
export function unusedOverrideNotices(reading: Reading, columns: readonly { name: string }[]): Notice[] {
  if (reading.columns.length === 0) return [];
  const names = new Set(columns.map(({ name }) => normalizeName(name)));
  const used = reading.columns.filter(({ name }) => names.has(normalizeName(name)));
  const unused = reading.columns.filter(({ name }) => !names.has(normalizeName(name))).map(({ name }) => quoted(name));
  if (unused.length === 0) return [];
  const message = `A type or format is set for ${listOf(unused, 'and', 5)}, but the file has no such column.`;
  const fixes = [{ label: 'Remove the setting', patch: { columns: used } }];
  return [{ code: 'unknown-column', severity: 'warning', column: null, message, fixes }];
}

/** Adds a notice about one column. `predicate` follows the column's name, and each choice becomes a fix. */
export type AddNotice = (
  code: string,
  severity: Notice['severity'],
  predicate: string,
  choices: [string, Override][],
) => void;
