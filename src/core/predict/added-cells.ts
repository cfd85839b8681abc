import { decideClass, type Model, type Predictions } from '../learn/model';
import { type Intervals, predictionInterval } from '../store/prediction-interval';
import { normalizeName } from '../table/names';
import type { Decimal } from '../cells/numbers';

/** How a row of the model's own data file was scored. In any other file every row is new. */
export const SCORED_AS = ['new', 'test', 'out-of-bag', 'cross-validated', 'fitted'] as const;
export type ScoredAs = (typeof SCORED_AS)[number];

export interface Added extends Pick<Model, 'target' | 'decision'> {
  intervals: Intervals | null;
  isOwnData: boolean;
}

const USUAL_LEVEL = 0.9;

const levelOf = (intervals: Intervals | null) =>
  intervals?.levels.find(({ level }) => level === USUAL_LEVEL) ?? intervals?.levels.at(0);

/** Where the file has one of these names already, they all get the same number, so that they read as one set. */
export function addedNames({ target, intervals, isOwnData }: Added, header: readonly string[]): string[] {
  const level = levelOf(intervals);
  const names = [
    'prediction',
    ...target.classes.map((name) => `probability_${name}`),
    ...(level ? ['lower', 'upper'].map((end) => `prediction_${end}_${Math.round(100 * level.level)}`) : []),
    ...(isOwnData ? ['scored_as'] : []),
  ];
  const taken = new Set(header.map(normalizeName));
  for (let copy = 1; ; copy++) {
    const numbered = copy === 1 ? names : names.map((name) => `${name}_${copy}`);
    if (!numbered.some((name) => taken.has(normalizeName(name)))) return numbered;
  }
}

export interface CellStyle {
  delimiter: string;
  decimal: Decimal;
  /** The classes and `SCORED_AS` as they are to be written. */
  classes: string[];
  scoredAs: string[];
}

/** Gives the cells of `addedNames` for one row, each with a delimiter before it. */
export function addedCells(added: Added, { delimiter, decimal, classes, scoredAs }: CellStyle) {
  const { target, decision, intervals, isOwnData } = added;
  const level = levelOf(intervals);
  const number = (value: number) => {
    const text = decimal === 'comma' ? String(value).replace('.', ',') : String(value);
    return delimiter + (text.includes(delimiter) ? `"${text}"` : text);
  };
  return (predictions: Predictions, row: number, mark: number): string => {
    let cells: string;
    if (target.task === 'regression') {
      cells = number(predictions[row]);
      if (intervals && level) cells += predictionInterval(intervals, level, predictions[row]).map(number).join('');
    } else {
      const offset = row * classes.length;
      cells = delimiter + classes[decideClass(target, decision, predictions, offset)];
      for (let index = 0; index < classes.length; index++) cells += number(predictions[offset + index]);
    }
    return isOwnData ? cells + delimiter + scoredAs[mark] : cells;
  };
}
