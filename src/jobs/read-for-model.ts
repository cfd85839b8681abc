import { readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import { InputError } from '../core/errors';
import { readingSchema } from '../core/experiment';
import type { Notice } from '../core/notice';
import type { Runner } from '../core/parallel';
import { unseenCategoryNotices } from '../core/predict/unknown-cells';
import { requireColumns, type TrainedColumn } from '../core/table/conform';
import { normalizeName } from '../core/table/names';
import type { SavedModel } from './model-file';
import { readTableAs } from './read-as';
import { fromDisk } from './read-content';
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

/** A pipe can be read only once, so its bytes are held. */
function rereadable(source: Source): Source {
  if (source.kind !== 'file') return source;
  const { path, name, version } = source;
  return fromDisk(path, () =>
    statSync(path).isFile() ? source : { kind: 'bytes', bytes: readFileSync(path), name, version },
  );
}

/** Reads a file as a saved model's columns. `inputs` has one for each feature, in the model's order. */
export async function readForModel(saved: SavedModel, input: ModelInput, given: Source, runner: Runner) {
  const { model, columns, data } = saved;
  const source = rereadable(given);
  const dialect = { ...input.dialect, ...input.formats, header: input.dialect.header ?? data.hasHeader };
  const read = (wanted: TrainedColumn[]) => readTableAs(source, wanted, dialect, runner);
  const features = columns.slice(0, -1);
  const unscored: Notice[] = [];
  const table = await read(columns).catch(async (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    // Predictions do not need the target, which may be a column of "to do". Any other fault comes up again.
    const message = `The rows are not scored. ${error.message}`;
    unscored.push({ code: 'unscored-targets', severity: 'warning', column: model.target.name, message });
    return read(features);
  });
  const names = features.map(({ name }) => name);
  requireColumns(table, source.name, names);
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const inputs = names.flatMap((name) => byName.get(name) ?? []);
  const used = new Set(names.map(normalizeName));
  const isAbout = (column: string | null) => column === null || used.has(normalizeName(column));
  const notices = [
    ...table.notices.filter(({ column }) => isAbout(column)),
    ...unseenCategoryNotices(model.features, features, inputs, table.lines),
  ];
  const ofTarget = table.notices.filter(
    ({ column }) => normalizeName(column ?? '') === normalizeName(model.target.name),
  );
  const target = byName.get(model.target.name);
  return { source, dialect, table, inputs, notices, target, targetNotices: [...unscored, ...ofTarget] };
}

export type ModelReading = Awaited<ReturnType<typeof readForModel>>;
