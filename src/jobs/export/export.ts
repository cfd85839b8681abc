import { basename } from 'node:path';
import { InputError } from '../../core/errors';
import type { Experiment, ExperimentInput } from '../../core/experiment';
import type { Format } from '../../core/export/formats';
import { exportOnnx } from '../../core/export/onnx/onnx';
import { exportPyspark } from '../../core/export/pyspark/pyspark';
import { exportPython } from '../../core/export/python/python';
import { exportRules } from '../../core/export/rules/rules';
import type { ScoringModel } from '../../core/export/scoring-model';
import { type Recipe, recipeOf } from '../../core/export/scripts/recipe';
import type { Subject } from '../../core/export/scripts/script';
import { exportSklearn } from '../../core/export/sklearn/sklearn';
import { exportSql, type SqlOptions } from '../../core/export/sql/sql';
import { scoreSqlForest, type SqlOffer, sqlOffer } from '../../core/export/sql/sql-forest';
import { exportTidymodels } from '../../core/export/tidymodels/tidymodels';
import { modelColumns } from '../../core/predict/model-columns';
import { withResolvedSplit } from '../../core/prepare/split/split-rule';
import { withoutParts } from '../../core/table/part';
import type { Job } from '../job';
import type { SavedModel } from '../saved/model-file';
import { gatherReport, renderReport } from '../saved/report';
import type { ReportData } from '../saved/report-data';
import { sessionModel } from '../saved/session-model';

export interface ExportRequest extends SqlOptions {
  format: Format;
}

type Exported = string | Uint8Array;

/** A run or a saved model. `recipe` and `report` are lazy, since only some formats need them and they can throw. */
interface Exportable {
  model: ScoringModel;
  experiment: Experiment;
  dataName: string;
  recipe: () => Recipe;
  report: () => Promise<string>;
}

const subjectOf = (source: Exportable): Subject => ({ ...source, recipe: source.recipe() });

const WRITERS: Record<Format, (source: Exportable, options: SqlOptions) => Exported | Promise<Exported>> = {
  rules: ({ model }) => exportRules(model),
  sql: ({ model }, options) => exportSql(model, options),
  python: ({ model }) => exportPython(model),
  onnx: ({ model }) => exportOnnx(model),
  sklearn: (source) => exportSklearn(subjectOf(source)),
  tidymodels: (source) => exportTidymodels(subjectOf(source)),
  pyspark: (source) => exportPyspark(subjectOf(source)),
  html: ({ report }) => report(),
};

/** `experiment` is null if the session's file is a saved model. */
type Input = ExportRequest & { experiment: ExperimentInput | null };

/** The result is never posted to the webview as JSON, so it may be bytes. */
export const exportModel: Job<Input, Exported> = async ({ experiment, ...request }, context) => {
  const { session, runner } = context;
  const { workerScript } = session.options;
  if (experiment === null) return exportSaved(await sessionModel(context), request, workerScript);
  const run = await session.run(experiment, runner);
  const source: Exportable = {
    model: { ...run.model(), columns: modelColumns(run.features, run.problem.train.columns) },
    experiment: withResolvedSplit(run.experiment, run.problem.splitRule),
    dataName: basename(session.source.name),
    recipe: () => recipeOf(run),
    report: async () => renderReport(await gatherReport({ experiment }, context), workerScript),
  };
  return WRITERS[request.format](source, request);
};

/** Offers a smaller forest if the whole one is too large for SQL. Null if the whole fits, or if no part does. */
export const offerSql: Job<{ experiment: ExperimentInput | null }, SqlOffer | null> = async (
  { experiment },
  context,
) => {
  if (experiment === null) {
    const { model, summary } = await sessionModel(context);
    return sqlOffer(model, summary?.sqlForest);
  }
  const run = await context.session.run(experiment, context.runner);
  return sqlOffer(run.model(), await scoreSqlForest(run, context.runner));
};

function lacking(what: string): never {
  throw new InputError(`The model file holds no ${what}; train and save the model again, or choose another format.`);
}

export async function exportSaved(saved: SavedModel, request: ExportRequest, workerScript: string): Promise<Exported> {
  const report = (): ReportData => saved.summary?.report ?? lacking('report');
  const source: Exportable = {
    model: { ...saved.model, columns: saved.columns.slice(0, withoutParts(saved.model.features).length) },
    experiment: saved.experiment,
    dataName: saved.data.name,
    recipe: () => saved.recipe ?? lacking('record of how its data was read'),
    report: () => renderReport(report(), workerScript),
  };
  return WRITERS[request.format](source, request);
}
