import { setImmediate } from 'node:timers/promises';
import { decideClass } from '../../core/model/model';
import { predictMatrix } from '../../core/model/predict/predict';
import type { Notice } from '../../core/notice';
import { newCancelFlag, type Runner } from '../../core/parallel';
import { usualLevel } from '../../core/predict/added-cells';
import { predictionInterval } from '../../core/predict/prediction-interval';
import { inputColumns, readRecordsAs } from '../../core/predict/read-records';
import { emptyColumnNotices, unseenCategoryNotices } from '../../core/predict/unknown-cells';
import { exposuresIn, timesExposure } from '../../core/prepare/exposure';
import { matrixReader } from '../../core/prepare/features/matrix';
import { withParts } from '../../core/prepare/features/parts/part-columns';
import type { GivenFormats } from '../../core/read/trained/fit';
import { firstPositions } from '../../core/table/cells';
import { withoutParts } from '../../core/table/part';
import type { SavedModel } from '../saved/model-file';
import { explainedClass, explainRows } from './explain-file';

export interface RecordsInput {
  records: readonly unknown[];
  formats: GivenFormats;
  onNotice?: (notice: Notice) => void;
}

/** How many rows are prepared at once. This bounds the memory, and how long explaining blocks the event loop. */
const BLOCK_ROWS = { predicted: 4096, explained: 16 };

function readRecords(saved: SavedModel, { records, formats, onNotice }: RecordsInput) {
  const { features, target } = saved.model;
  const table = readRecordsAs(records, inputColumns(saved), formats, saved.recipe?.delimiter ?? '');
  const inputs = table.columns.slice(0, saved.columns.length - 1);
  const exposure = target.exposure && exposuresIn(table, target.exposure.name);
  if (onNotice) {
    const unseen = unseenCategoryNotices(features, saved.columns, inputs, table);
    const empty = emptyColumnNotices(withoutParts(features), inputs, table.rowCount);
    for (const notice of [...table.notices, ...unseen, ...empty]) onNotice(notice);
  }
  const read = matrixReader(features, withParts(features, inputs));
  const rows = firstPositions(table.rowCount);
  return {
    lines: table.lines,
    exposure,
    block: (first: number, size: number) => read(rows.subarray(first, first + size)),
  };
}

const byName = (names: readonly string[], values: ArrayLike<number>, offset = 0): Record<string, number> =>
  Object.fromEntries(names.map((name, at) => [name, values[offset + at]]));

/** Predicts records synchronously on this thread, with the results that `predictFile` gives for new rows. */
export function recordPredictor(saved: SavedModel) {
  const { model, intervals } = saved;
  const { target, decision } = model;
  const { classes } = target;
  const level = usualLevel(intervals);
  const never = newCancelFlag();
  const answer = (outputs: Float64Array, at: number) => {
    if (target.task === 'classification') {
      const prediction = classes[decideClass(target, decision, outputs, at)];
      return { prediction, probabilities: byName(classes, outputs, at) };
    }
    if (!intervals || !level) return { prediction: outputs[at] };
    const [lower, upper] = predictionInterval(intervals, level, outputs[at]);
    return { prediction: outputs[at], interval: { level: level.level, lower, upper } };
  };
  return (input: RecordsInput) => {
    const answers: ReturnType<typeof answer>[] = [];
    if (input.records.length === 0) return answers;
    const { exposure, block } = readRecords(saved, input);
    for (let first = 0; first < input.records.length; first += BLOCK_ROWS.predicted) {
      const rates = predictMatrix(model, block(first, BLOCK_ROWS.predicted), never);
      const outputs = timesExposure(rates, exposure?.subarray(first));
      for (let at = 0; at < outputs.length; at += classes.length || 1) answers.push(answer(outputs, at));
    }
    return answers;
  };
}

/** The SHAP values of records, as `explainFile` gives those of a file's rows. */
export async function explainRecords(saved: SavedModel, input: RecordsInput & { class?: string }, runner: Runner) {
  const { model } = saved;
  const explained = explainedClass(model.target, input.class);
  if (input.records.length === 0) return [];
  const { lines, block } = readRecords(saved, input);
  const names = withoutParts(model.features).map(({ name }) => name);
  const rows = [];
  for (let first = 0; first < lines.length; first += BLOCK_ROWS.explained) {
    if (first > 0) await setImmediate();
    rows.push(...(await explainRows(model, block(first, BLOCK_ROWS.explained), lines, explained, runner)));
  }
  return rows.map(({ label, value, baseline, shap, total }) => ({
    prediction: label ?? value,
    ...(label !== null && { class: explained === null ? label : model.target.classes[explained], probability: value }),
    baseline,
    shap: byName(names, shap),
    total,
    link: model.combination.link,
  }));
}
