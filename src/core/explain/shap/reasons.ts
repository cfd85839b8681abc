import { MOST_PARTS, sourcesOf, sumByColumn } from '../columns';
import { valueInWords } from '../questions/question';
import { InputError } from '../../errors';
import type { Link } from '../../model/ensemble';
import { decideClass, type Model } from '../../model/model';
import { predictMatrix } from '../../model/predict/predict';
import { newCancelFlag, type Runner } from '../../parallel';
import type { Matrix } from '../../prepare/features/matrix';
import type { Target } from '../../prepare/target/target';
import { quoted } from '../../words';
import { shapTotal, shapValues } from './shap';

export interface Contribution {
  name: string;
  /** The row's cell; empty where it is missing. */
  text: string;
  /** The column's SHAP value: the sum over its features. */
  value: number;
  /** The largest contributions of the column's features, if it has several. */
  parts?: Contribution[];
}

/** The explanation of one row's prediction: `baseline` and the contributions add up to `value`. */
export interface Reasons {
  target: Target;
  /** The predicted number, or the index of the predicted class. */
  prediction: number;
  /** One for each class; empty for regression. */
  probabilities: number[];
  /** The index of the class whose probability is explained; 0 for regression. */
  output: number;
  /** `value` is on the scale before this link is applied, such as log-odds. */
  link: Link;
  baseline: number;
  value: number;
  /** Sorted by absolute value, largest first. */
  contributions: Contribution[];
}

const largestFirst = (all: Contribution[]) => all.sort((a, b) => Math.abs(b.value) - Math.abs(a.value));

export function checkClassIndex({ name, classes }: Target, output: number): number {
  if (Number.isInteger(output) && output >= 0 && output < Math.max(1, classes.length)) return output;
  throw new InputError(`${quoted(name)} has no class number ${output}; choose one of its classes.`);
}

/** The class probabilities of one prepared row, or its predicted number alone in a list. */
export const predictRow = (model: Model, matrix: Matrix): number[] => [
  ...predictMatrix(model, matrix, newCancelFlag()),
];

/** The predicted number, or the index of the predicted class. */
export const decideRow = ({ target, decision }: Model, outputs: number[]): number =>
  target.task === 'regression' ? outputs[0] : decideClass(target, decision, outputs);

/**
 * `matrix` is one prepared row, and `texts` are its cells in the model's order. With two classes, `wanted` defaults to
 * the positive one, so that a sign means the same in every row. With more, it defaults to the predicted class.
 */
export async function explainRow(
  model: Model,
  matrix: Matrix,
  texts: string[],
  runner: Runner,
  wanted?: number,
): Promise<Reasons> {
  const { target, features } = model;
  const outputs = predictRow(model, matrix);
  const isNumber = target.task === 'regression';
  const prediction = decideRow(model, outputs);
  const output = checkClassIndex(target, wanted ?? target.positive ?? (isNumber ? 0 : prediction));
  const { baseline, values } = await shapValues(model, matrix, Int32Array.of(output), runner);
  const sources = sourcesOf(features);
  const partAt = (index: number): Contribution => ({
    name: features[index].name,
    text: index < sources.count ? texts[index] : valueInWords(features[index], matrix.values[index]),
    value: values[index],
  });
  const contributions = Array.from(sumByColumn(sources, values), (value, column) => {
    const parts = largestFirst(sources.partsOf[column].map(partAt)).slice(0, MOST_PARTS);
    return { name: features[column].name, text: texts[column], value, ...(parts.length > 1 && { parts }) };
  });
  return {
    target,
    prediction,
    probabilities: isNumber ? [] : outputs,
    output,
    link: model.combination.link,
    baseline: baseline[output],
    value: shapTotal(model, outputs[output], baseline[output], values),
    contributions: largestFirst(contributions),
  };
}
