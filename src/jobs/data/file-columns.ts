import { type Reading, tableSchema } from '../../core/experiment';
import { parseSettings } from '../../core/parse-settings';
import { type ColumnPrint, columnPrints } from '../../core/table/column-prints';
import type { Job } from '../job';

/** The columns that the file has now, whatever the rest of an experiment says of them. */
export const fileColumns: Job<{ reading: Partial<Reading> }, ColumnPrint[]> = async (input, { session, runner }) =>
  columnPrints(await session.table(parseSettings(tableSchema, input.reading), runner));
