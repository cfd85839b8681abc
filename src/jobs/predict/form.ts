import { InputError } from '../../core/errors';
import type { ExperimentInput } from '../../core/experiment';
import { impurityImportance } from '../../core/explain/importance/impurity-importance';
import { decideRow, explainRow, predictRow, type Reasons } from '../../core/explain/shap/reasons';
import { memoPer } from '../../core/memo';
import type { Decision } from '../../core/model/model';
import { formatCount } from '../../core/numbers';
import { fieldText, type FormField, formField } from '../../core/predict/form/fields';
import { type FieldRemark, readForm } from '../../core/predict/form/read-form';
import { modelColumns } from '../../core/predict/model-columns';
import { type Intervals, intervalsOf } from '../../core/predict/prediction-interval';
import { featureProfiles } from '../../core/predict/profiles';
import type { Target } from '../../core/prepare/target/target';
import { type FileLine, lineOfRow, rowStartingBy } from '../../core/selection/places';
import { roleOf, type RowRole } from '../../core/selection/row-outcomes';
import { cellText } from '../../core/table/cell-text';
import { isMissingAt } from '../../core/table/cells';
import { withoutParts } from '../../core/table/part';
import { isOrdered } from '../../core/table/table';
import type { Run } from '../../core/train/run';
import { scoredSets } from '../../core/train/scored-rows';
import { rowOnLine } from '../data/row-places';
import type { Job, StepContext } from '../job';
import type { SavedModel } from '../saved/model-file';
import { sessionModel } from '../saved/session-model';
import { exposureField, readExposure } from '../../core/predict/form/exposure-field';
import { exposureColumns } from '../../core/prepare/exposure';

interface ModelInput {
  /** Null where the session's file is a saved model. */
  experiment: ExperimentInput | null;
}

/** `texts` has one entry for each field. */
type FilledInput = ModelInput & { texts: string[] };

export interface Form {
  target: Target;
  decision: Decision;
  /** In the order of the model's features, and then the exposure if there is one. */
  fields: FormField[];
  /** The fields' names, by descending impurity importance. */
  ranking: string[];
}

export interface FormPrediction {
  /** The predicted number, or the index of the predicted class. */
  prediction: number;
  /** One for each class; empty for regression. */
  probabilities: number[];
  /** One for each field. */
  remarks: (FieldRemark | null)[];
}

interface FormRow extends FileLine {
  texts: string[];
  role: RowRole;
  /** The target's cell. */
  actual: string;
}

/** The parts of a saved model that each keystroke needs. The rest would cost a pass over the data, or more fits. */
type FormModel = Pick<SavedModel, 'model' | 'columns' | 'profiles'>;

const models = new WeakMap<Run, FormModel>();
const calibrations = memoPer<Run, Intervals | null>(1);

async function formModel({ experiment }: ModelInput, context: StepContext): Promise<FormModel> {
  if (!experiment) return sessionModel(context);
  const run = await context.session.run(experiment, context.runner);
  const { train } = run.problem;
  const known = models.get(run) ?? {
    model: run.model(),
    columns: modelColumns(run.features, train.columns),
    profiles: featureProfiles(run.features, train),
  };
  models.set(run, known);
  return known;
}

const filledIn = ({ model, columns, profiles }: FormModel, texts: string[]) =>
  readForm({ features: model.features, columns, profiles }, texts);

export const form: Job<ModelInput, Form> = async (input, context) => {
  const { model, columns, profiles } = await formModel(input, context);
  const exposure = model.target.exposure ? [exposureField(model.target.exposure)] : [];
  return {
    target: model.target,
    decision: model.decision,
    fields: [
      ...withoutParts(model.features).map((_, at) => formField(model.features, at, columns[at], profiles[at])),
      ...exposure,
    ],
    ranking: [...exposure, ...(await impurityImportance(model, context.runner))].map(({ name }) => name),
  };
};

export const formPrediction: Job<FilledInput, FormPrediction> = async (input, context) => {
  const known = await formModel(input, context);
  const { model } = known;
  const { matrix, remarks } = filledIn(known, input.texts);
  const outputs = predictRow(model, matrix);
  if (model.target.exposure) {
    const { amount, remark } = readExposure(model.target.exposure, input.texts[remarks.length]);
    return { prediction: amount * outputs[0], probabilities: [], remarks: [...remarks, remark] };
  }
  const probabilities = model.target.task === 'regression' ? [] : outputs;
  return { prediction: decideRow(model, outputs), probabilities, remarks };
};

/** `output` is the class to explain; by default the positive one of two, else the predicted one. */
export const formReasons: Job<FilledInput & { output?: number }, Reasons> = async (input, context) => {
  const known = await formModel(input, context);
  const { matrix, texts } = filledIn(known, input.texts);
  return explainRow(known.model, matrix, texts, context.runner, input.output);
};

/** Null for classes, and where too few rows can be held out. */
export const formIntervals: Job<ModelInput, { intervals: Intervals | null }> = async ({ experiment }, context) => {
  if (!experiment) return { intervals: (await sessionModel(context)).intervals };
  const { session, runner } = context;
  const run = await session.run(experiment, runner);
  if (!scoredSets(run).includes(run.heldOut)) return { intervals: null };
  return { intervals: await calibrations(run).get(null, runner, () => intervalsOf(run, runner)) };
};

/** A row of the table, or the one on a line of the data file; by default the first test row, or else training row. */
export const formRow: Job<{ experiment: ExperimentInput; row?: number; line?: number }, FormRow> = async (
  { experiment, row: wanted, line },
  { session, runner },
) => {
  const { source } = session;
  const run = await session.run(experiment, runner);
  const { problem } = run;
  const { table, target, train, test } = problem;
  const row =
    line === undefined
      ? (wanted ?? test.rows.at(0) ?? train.rows[0])
      : rowOnLine({ problem, experiment: run.experiment, source }, { line, inTestFile: false });
  if (row === null || table.lines[row] === undefined) {
    if (table.sampled) {
      const nearest = table.lines[rowStartingBy(problem, { line: line ?? 0, inTestFile: false }) ?? 0];
      throw new InputError(`No row of the sample is there; choose another, such as ${formatCount(nearest)}.`);
    }
    const last = table.lines[(problem.testFile?.firstRow ?? table.rowCount) - 1];
    throw new InputError(
      `No row is on that line; choose one from ${formatCount(table.lines[0])} to ${formatCount(last)}.`,
    );
  }
  const targetColumn = table.columns.find(({ name }) => name === target.name);
  return {
    ...lineOfRow(problem, row),
    texts: withoutParts(train.columns)
      .map((column, at) =>
        isOrdered(column) && !isMissingAt(column, row)
          ? fieldText(run.features[at], column, column.values[row])
          : cellText(column, row),
      )
      .concat(exposureColumns(table, target).map((column) => cellText(column, row))),
    role: roleOf(problem, row),
    actual: targetColumn ? cellText(targetColumn, row) : '',
  };
};
