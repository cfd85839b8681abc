import * as z from 'zod';
import { readingSchema } from '../core/experiment';
import type { Model } from '../core/learn/model';
import type { Notice } from '../core/notice';
import type { Runner } from '../core/parallel';
import { type CellCounts, formatNotices, oddCellNotices } from '../core/predict/cell-counts';
import { featureReader, type FileHabits } from '../core/predict/cell-readers';
import type { Matrix } from '../core/prepare/matrix';
import { CHUNK_SIZE, type ChunkSize } from '../core/table/chunks';
import { columnNames } from '../core/table/column-names';
import { absentColumns, type TrainedColumn } from '../core/table/conform';
import { oddRowNotices, type OddRows } from '../core/table/data-rows';
import type { Layout } from '../core/table/layout';
import { matchColumns } from '../core/table/names';
import type { Records } from '../core/table/rows';
import { openModel } from './model-file';
import { type Content, openContent } from './read-content';
import { readLayout } from './read-layout';
import type { Source } from './source';

/** The model decides the types of the columns, which leaves only these to the user. */
export const dialectSchema = readingSchema.omit({ columns: true });

/** The user's word on cells such as 1,234 and 03/04/2024, in every column. */
export const formatsSchema = z.object(readingSchema.shape.columns.unwrap().element.shape).pick({
  decimal: true,
  dateOrder: true,
});

export interface ModelInput {
  modelPath: string;
  dialect: z.infer<typeof dialectSchema>;
  formats?: z.infer<typeof formatsSchema>;
}

/** How a file's records become a model's inputs. */
export interface ModelReading {
  content: Content;
  layout: Layout;
  habits: FileHabits;
  model: Model;
  /** For each feature, how it is read and its place in a record. */
  inputs: { column: TrainedColumn; field: number }[];
}

const MOST_CHUNK_BYTES = 2 ** 19;

/** The larger a chunk, the better it repays reading each tree into the cache; a small file still suits every thread. */
const chunkSizeFor = ({ size }: Content, threads: number): ChunkSize => ({
  ...CHUNK_SIZE,
  bytes: Math.max(CHUNK_SIZE.bytes, Math.min(MOST_CHUNK_BYTES, Math.ceil(size / (2 * threads)))),
});

function fieldsOf({ header }: Layout, columns: TrainedColumn[]): (number | undefined)[] {
  const present = columnNames(header).map((name, field) => ({ name, field }));
  const wanted = columns.map(({ name }) => name);
  return matchColumns({ columns: present }, wanted).map((column) => column?.field);
}

/** Opens a saved model, and finds its columns in a file. */
export async function matchToModel({ modelPath, dialect, formats }: ModelInput, source: Source, runner: Runner) {
  const saved = await openModel(modelPath, runner);
  const { model, columns, data, recipe } = saved;
  const content = openContent(source, dialect.encoding);
  const settings = { ...dialect, header: dialect.header ?? data.hasHeader, columns: [] };
  const { layout, chunks } = readLayout(content, settings, runner.cancelled, chunkSizeFor(content, runner.threads));
  const { delimiter } = layout;

  const fields = fieldsOf(layout, columns);
  const features = columns.slice(0, -1);
  const absent = features.filter((_, index) => fields[index] === undefined).map(({ name }) => name);
  if (absent.length > 0) throw absentColumns(source.name, absent);
  const habits = { ...formats, delimiter, isLikeTraining: (recipe?.delimiter ?? delimiter) === delimiter };
  const inputs = features.map((column, index) => ({ column, field: fields[index] ?? 0 }));
  const reading: ModelReading = { content, layout, habits, model, inputs };
  return { saved, reading, chunks, targetField: fields[features.length] };
}

/** Adds what it meets to `counts`, which has an entry for each feature. */
export function readMatrix(
  { model, inputs, habits }: ModelReading,
  { cells, lines }: Records,
  counts: CellCounts[],
): Matrix {
  const width = inputs.length;
  const values = new Float64Array(cells.length * width);
  inputs.forEach(({ column, field }, feature) => {
    const read = featureReader(model.features[feature], column, habits, counts[feature]);
    for (let row = 0; row < cells.length; row++) values[row * width + feature] = read(cells[row][field], lines[row]);
  });
  return { values, rowCount: cells.length, width };
}

/** Refuses a file in which too many rows have too many cells. */
export const readingNotices = (
  { layout, inputs }: ModelReading,
  rows: number,
  odd: OddRows[],
  counts: CellCounts[],
): Notice[] => [
  ...layout.notices,
  ...oddRowNotices(odd, rows, layout),
  ...inputs.flatMap(({ column }, index) => [
    ...oddCellNotices(column, counts[index], false),
    ...formatNotices(column, counts[index]),
  ]),
];
