import * as z from 'zod';
import { normalizeName } from '../../core/cells/spelling-key';
import { readingSchema } from '../../core/experiment';
import type { Runner } from '../../core/parallel';
import { emptyColumnNotices, unseenCategoryNotices } from '../../core/predict/unknown-cells';
import { withParts } from '../../core/prepare/features/parts/part-columns';
import { requireUsable } from '../../core/read/trained/new-rows';
import { isRefusal } from '../../core/read/trained/trained-plan';
import { withoutParts } from '../../core/table/part';
import { say } from '../../core/wording';
import { readAsTrained } from '../../runtime/files/read';
import type { Source } from '../../runtime/files/source';
import type { SavedModel } from '../saved/model-file';
import { exposuresIn } from '../../core/prepare/exposure';

/** The model decides the types of the columns, which leaves only these to the user. */
export const dialectSchema = readingSchema.pick({ encoding: true, delimiter: true, header: true, sheet: true });

/** The user's choice of how to read cells such as 1,234 and 03/04/2024, in every column. */
export const formatsSchema = z.object(readingSchema.shape.columns.unwrap().element.shape).pick({
  decimal: true,
  dateOrder: true,
});

export interface ModelInput {
  modelPath: string;
  dialect: z.infer<typeof dialectSchema>;
  formats?: z.infer<typeof formatsSchema>;
}

/** Reads a file as a saved model's columns. `inputs` has one for each feature, in the model's order. */
export async function readForModel(saved: SavedModel, input: ModelInput, source: Source, runner: Runner) {
  const { model, columns, data } = saved;

  const dialect = { ...input.dialect, ...input.formats, header: input.dialect.header ?? data.hasHeader };
  const extra = model.target.exposure ? [model.target.exposure] : [];
  const { weight } = saved.experiment;
  const optional = weight === undefined ? [] : [{ name: weight, type: 'number' as const }];
  const { table, file } = await readAsTrained(source, [...columns, ...extra, ...optional], dialect, runner);
  const features = columns.slice(0, -1);
  const names = features.map(({ name }) => name);
  const needed = [...names, ...extra.map(({ name }) => name)];
  requireUsable(table, source.name, needed);
  const exposure = model.target.exposure && exposuresIn(table, model.target.exposure.name);
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const inputs = names.flatMap((name) => byName.get(name) ?? []);
  const used = new Set(needed.map(normalizeName));
  const isAbout = (column: string | null) => column === null || used.has(normalizeName(column));
  const notices = [
    ...table.notices.filter(({ column }) => isAbout(column)),
    ...unseenCategoryNotices(model.features, features, inputs, table),
    ...emptyColumnNotices(withoutParts(model.features), inputs, table.rowCount),
  ];
  const ofTarget = table.notices.filter(
    ({ column }) => normalizeName(column ?? '') === normalizeName(model.target.name),
  );
  // Predictions do not need the target, so an unreadable one, such as a column of "to do", only stops the scores.
  const refusal = ofTarget.find(isRefusal);
  const target = refusal ? undefined : byName.get(model.target.name);
  const targetNotices = refusal
    ? [{ ...refusal, code: 'unscored-targets', ...say`The rows are not scored. ${refusal}` }]
    : ofTarget;
  return {
    source,
    dialect,
    file,
    table,
    inputs: withParts(model.features, inputs),
    exposure,
    notices,
    target,
    targetNotices,
  };
}

export type ModelReading = Awaited<ReturnType<typeof readForModel>>;
