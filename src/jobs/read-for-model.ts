import type * as z from 'zod';
import { readingSchema } from '../core/experiment';
import type { Model } from '../core/learn/model';
import type { Runner } from '../core/parallel';
import { requireColumns } from '../core/table/conform';
import { matchColumns } from '../core/table/names';
import type { Column, Table } from '../core/table/table';
import { openModel } from './model-file';
import { readTableAs } from './read-as';
import type { Source } from './source';

/** The model decides the types of the columns, which leaves only these to the user. */
export const dialectSchema = readingSchema.omit({ columns: true });

export interface ModelInput {
  modelPath: string;
  dialect: z.infer<typeof dialectSchema>;
}

export interface ModelData {
  model: Model;
  table: Table;
  /** One for each of the model's features, in their order. */
  columns: Column[];
}

/** Opens a saved model, and reads a file's columns as its training file's were read. */
export async function readForModel(
  { modelPath, dialect }: ModelInput,
  source: Source,
  runner: Runner,
): Promise<ModelData> {
  const { model, columns: expected } = await openModel(modelPath, runner);
  const names = model.features.map(({ name }) => name);
  const table = await readTableAs(source, expected.slice(0, names.length), dialect, runner);
  requireColumns(table, source.name, names);
  return { model, table, columns: matchColumns(table, names).flatMap((column) => column ?? []) };
}
