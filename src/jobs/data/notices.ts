import { InputError } from '../../core/errors';
import { type Experiment, type ExperimentInput, experimentSchema } from '../../core/experiment';
import type { Notice } from '../../core/notice';
import { parseSettings } from '../../core/parse-settings';
import { cellRanges, rangeOfField, type TextRange, wholeLine } from '../../core/read/csv/cell-range';
import { recordsAt } from '../../core/read/csv/record-text';
import { parseRecords } from '../../core/read/csv/records';
import { tooLargeNotice } from '../../core/read/limits';
import type { Table } from '../../core/table/table';
import { textToSearch } from '../../runtime/files/source-text';
import type { Job, StepContext } from '../job';
import { NoticedError } from '../../core/notice';

export interface PlacedNotice extends Notice {
  /** One range for each of the notice's lines, or else one in the header. Empty for a file that is not text. */
  ranges: TextRange[];
}

/** R's write.table gives its row names no heading, so each name stands one cell to the left of its column. */
function lacksFirstName(header: string, { columns, delimiter }: Table): boolean {
  const [names] = parseRecords(new TextEncoder().encode(header), delimiter, 1).cells;
  return names.length === columns.at(-1)?.field && names[0].trim() === columns.find(({ field }) => field === 1)?.name;
}

function place(notices: Notice[], table: Table, text: Uint8Array): PlacedNotice[] {
  const { delimiter, headerLine } = table;
  const linesOf = ({ lines }: Notice) => (lines?.length ? lines : [headerLine ?? table.lines[0]]);
  const records = recordsAt(text, delimiter, new Set(notices.flatMap(linesOf)));
  const cells = new Map<number, TextRange[]>();
  for (const [line, record] of records) {
    const ranges = cellRanges(record, delimiter, line);
    if (line === headerLine && lacksFirstName(record, table)) ranges.unshift({ ...ranges[0], end: ranges[0].start });
    cells.set(line, ranges);
  }
  const fields = new Map<string | null, number>(table.columns.map(({ name, field }) => [name, field]));
  return notices.map((notice) => ({
    ...notice,
    ranges: linesOf(notice).map((line) => {
      const record = cells.get(line);
      return record ? rangeOfField(record, fields.get(notice.column) ?? null) : wholeLine(line);
    }),
  }));
}

async function noticesOf(experiment: Experiment, table: Table, { session, runner }: StepContext) {
  try {
    return (await session.problem(experiment, runner)).notices;
  } catch (error) {
    if (error instanceof NoticedError) return [...table.notices, ...error.notices];
    if (error instanceof InputError) return table.notices;
    throw error;
  }
}

/** An experiment's notices and where they lie in the file. It needs no model, so it answers when training cannot. */
export const notices: Job<{ experiment: ExperimentInput }, PlacedNotice[]> = async (input, context) => {
  const experiment = parseSettings(experimentSchema, input.experiment);
  const { source } = context.session;
  let table: Table;
  try {
    table = await context.session.table(experiment, context.runner);
  } catch (error) {
    const offer = tooLargeNotice(error);
    const waysOut = offer ? [offer] : error instanceof NoticedError && error.notices;
    if (!waysOut) throw error;
    return waysOut.map((notice) => ({ ...notice, ranges: [] }));
  }
  const found = await noticesOf(experiment, table, context);
  if (table.origin) return found.map((notice) => ({ ...notice, ranges: [] }));
  return found.length === 0 ? [] : place(found, table, textToSearch(source, experiment.encoding));
};
