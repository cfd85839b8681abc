import type { Reading } from '../core/experiment';
import type { Runner } from '../core/parallel';
import { columnsWithNotice } from '../core/table/column-notices';
import { conform, type TrainedColumn } from '../core/table/conform';
import { normalizeName } from '../core/table/names';
import type { Table } from '../core/table/table';
import { readTable } from './read';
import type { Source } from './source';

const AMBIGUITIES = ['ambiguous-date', 'ambiguous-number'];

/**
 * Reads a file in its own dialect, but as the expected columns: in their types, names and spellings of labels. Those
 * that it lacks are absent from the table; see `requireColumns`.
 */
export async function readTableAs(
  source: Source,
  expected: readonly TrainedColumn[],
  dialect: Omit<Reading, 'columns'> & { decimal?: 'point' | 'comma'; dateOrder?: 'dmy' | 'mdy' },
  runner: Runner,
): Promise<Table> {
  const read = (formatted: ReadonlySet<TrainedColumn>) => {
    const columns = expected.map((column) => ({
      name: column.name,
      // Text is not merged, which leaves the merging to the expected labels.
      type: column.type === 'category' ? ('text' as const) : column.type,
      ...(formatted.has(column) && column.format),
    }));
    return readTable(source, { ...dialect, columns }, runner);
  };
  let table = await read(new Set());

  // Cells such as 03/04/2024 mean what they meant in training, unless their own column shows otherwise.
  const unclear = new Set(columnsWithNotice(table.notices, ...AMBIGUITIES).map(normalizeName));
  const formatted = expected.filter(({ name, format }) => format && unclear.has(normalizeName(name)));
  if (formatted.length > 0) table = await read(new Set(formatted));
  return conform({ ...table, notices: table.notices.filter(({ code }) => code !== 'unknown-column') }, expected);
}
