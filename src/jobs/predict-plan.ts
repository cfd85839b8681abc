import * as z from 'zod';
import { readingSchema } from '../core/experiment';
import { addedNames, SCORED_AS } from '../core/predict/added-cells';
import { appendCells } from '../core/predict/append-cells';
import { decimalFor, type FileHabits } from '../core/predict/cell-readers';
import { findBoundaries } from '../core/table/boundaries';
import { CHUNK_SIZE, type Chunk, type ChunkSize } from '../core/table/chunks';
import { columnNames } from '../core/table/column-names';
import { absentColumns, type ExpectedColumn } from '../core/table/conform';
import { encodingName } from '../core/table/encoding';
import type { Layout } from '../core/table/layout';
import { matchColumns } from '../core/table/names';
import { type Decimal, readNumber } from '../core/table/numbers';
import type { JobContext } from './job';
import { openModel } from './model-file';
import type { PredictPlan, Span } from './predict-chunks';
import { changedDataNotice, ownData } from './predict-own-data';
import { encodedCell, outputBytes, rawText } from './predict-text';
import { bytesOf, type Content, openContent } from './read-content';
import type { ModelInput } from './read-for-model';
import { findStart, readLayout } from './read-layout';
import { readRecords } from './read-records';

/** The user's word on cells such as 1,234 and 03/04/2024, in every column. */
export const formatsSchema = z.object(readingSchema.shape.columns.unwrap().element.shape).pick({
  decimal: true,
  dateOrder: true,
});

export interface PredictInput extends ModelInput {
  formats?: z.infer<typeof formatsSchema>;
}

const MOST_CHUNK_BYTES = 2 ** 19;
const SAMPLE = { cells: 5000, cellLength: 40 };

/** The larger a chunk, the better it repays reading each tree into the cache; a small file still suits every thread. */
const chunkSizeFor = ({ size }: Content, threads: number): ChunkSize => ({
  ...CHUNK_SIZE,
  bytes: Math.max(CHUNK_SIZE.bytes, Math.min(MOST_CHUNK_BYTES, Math.ceil(size / (2 * threads)))),
});

/** The decimal mark of the numbers that we add: that of the file's first rows, or else the likeliest. */
function decimalOfFile(content: Content, first: Chunk, habits: FileHabits, columns: ExpectedColumn[]): Decimal {
  if (habits.decimal) return habits.decimal;
  const { cells } = readRecords(content, first, habits.delimiter);
  const sample = cells.slice(0, Math.ceil(SAMPLE.cells / cells[0].length)).flat();
  let commaLead = 0;
  for (const cell of sample.filter((each) => each.length < SAMPLE.cellLength && /[.,]/.test(each))) {
    const number = readNumber(cell.trim());
    if (number) commaLead += +Number.isNaN(number.point) - +Number.isNaN(number.comma);
  }
  if (commaLead !== 0) return commaLead > 0 ? 'comma' : 'point';
  return decimalFor(columns.find(({ format }) => format?.decimal) ?? columns[0], habits, true);
}

/** All that stands above the first row, with the new names on the header. */
function headBytes({ content, layout, shape, encoding }: PredictPlan, end: number, names: string[]): Uint8Array {
  const { header, headerLine, delimiter } = layout;
  const { start, line } = findStart(content).from;
  const found = findBoundaries(bytesOf(content).read(start, end), delimiter, line, true);
  const record = found.lines.indexOf(headerLine ?? 0);
  // R's write.table gives its row names no heading, so its header stays one cell short.
  const hasRowNames = found.widths[record] === header.length - 1 && !header[0] && header.at(-1) !== '';
  const cells = () => names.map((name) => delimiter + encodedCell(name, delimiter, content)).join('');
  const width = shape.width - +hasRowNames;
  const head = appendCells(rawText(content, start, end), found, [headerLine ?? 0], { ...shape, width }, cells);
  return outputBytes(rawText(content, 0, start) + head, encoding);
}

function fieldsOf({ header }: Layout, columns: ExpectedColumn[]): (number | undefined)[] {
  const present = columnNames(header).map((name, field) => ({ name, field }));
  const wanted = columns.map(({ name }) => name);
  return matchColumns({ columns: present }, wanted).map((column) => column?.field);
}

/** Records that are no rows, such as comments, are few. Only a file of about the model's length is read whole. */
function mayHave(rows: number, chunks: Chunk[]): boolean {
  const records = chunks.reduce((sum, chunk) => sum + chunk.records, 0);
  return records >= rows && records <= 2 * rows + 100;
}

/** Matches the session's file to a saved model, and settles how it is read and written. */
export async function planPrediction(input: PredictInput, context: Omit<JobContext, 'partial'>) {
  const { modelPath, dialect, formats } = input;
  const { session, runner } = context;
  const { source } = session;
  const saved = await openModel(modelPath, runner);
  const { model, columns, intervals, sourceClasses, experiment, data } = saved;
  const content = openContent(source, dialect.encoding);
  const reading = { ...dialect, header: dialect.header ?? data.hasHeader, columns: [] };
  const { layout, chunks } = readLayout(content, reading, runner.cancelled, chunkSizeFor(content, runner.threads));
  const { delimiter } = layout;

  const fields = fieldsOf(layout, columns);
  const features = columns.slice(0, -1);
  const absent = features.filter((_, index) => fields[index] === undefined).map(({ name }) => name);
  if (absent.length > 0) throw absentColumns(source.name, absent);
  const { target, decision } = model;
  const [column, field] = [columns[features.length], fields[features.length]];
  const own = field !== undefined && mayHave(data.rows, chunks) ? await ownData(saved, dialect, context) : null;
  if (!own && source.name === data.name) layout.notices.push(changedDataNotice(data.name));

  const habits = { ...formats, delimiter, isLikeTraining: (saved.recipe?.delimiter ?? delimiter) === delimiter };
  const decimal = decimalOfFile(content, chunks[0], habits, columns);
  const cell = (text: string) => encodedCell(text, delimiter, content);
  const hasCommaClasses = column.type === 'number' && decimal === 'comma';
  const classes = target.classes.map((name) => (hasCommaClasses ? name.replace(/^(-?\d+)\.(?=\d+$)/, '$1,') : name));
  const added = { target, decision, intervals, isOwnData: own !== null };
  const names = addedNames(added, layout.header);
  const plan: PredictPlan = {
    content,
    encoding: source.kind === 'text' ? content.encoding : encodingName(dialect.encoding),
    layout,
    habits,
    model,
    inputs: features.map((feature, index) => ({ column: feature, field: fields[index] ?? 0 })),
    truth: field === undefined ? null : { target, column, sourceClasses, experiment, field },
    own,
    added,
    style: { delimiter, decimal, classes: classes.map(cell), scoredAs: SCORED_AS.map(cell) },
    shape: { delimiter, width: layout.header.length, added: names.length },
  };
  const spans = chunks.map((chunk, index): Span => ({ ...chunk, until: chunks[index + 1]?.start ?? content.size }));
  return { plan, spans, names, head: headBytes(plan, chunks[0].start, names) };
}
