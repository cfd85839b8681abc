import { normalizeName } from '../cells/spelling-key';
import type { Predictions } from '../model/ensemble';
import { decideClass, type Model } from '../model/model';
import { formatFigure, isTime } from '../numbers';
import { type Intervals, predictionInterval } from './prediction-interval';

/** How a row was scored, in a file that holds rows of the model's own data. */
export const SCORED_AS = ['new', 'test', 'out-of-bag', 'cross-validated', 'fitted'] as const;
export type ScoredAs = (typeof SCORED_AS)[number];

export interface Added extends Pick<Model, 'target' | 'decision'> {
  intervals: Intervals | null;
  /** Classes that are numbers are written with the file's decimal mark. */
  hasNumberClasses: boolean;
  /** The index of each row's `SCORED_AS`; null where every row is new. */
  marks: Uint8Array | null;
}

const USUAL_LEVEL = 0.9;

export const usualLevel = (intervals: Intervals | null) =>
  intervals?.levels.find(({ level }) => level === USUAL_LEVEL) ?? intervals?.levels.at(0);

/** The names of the added columns. If the file already has one of them, they all get the same numeric suffix. */
export function addedNames({ target, intervals, marks }: Added, header: readonly string[]): string[] {
  const level = usualLevel(intervals);
  const names = [
    'prediction',
    ...target.classes.map((name) => `probability_${name}`),
    ...(level ? ['lower', 'upper'].map((end) => `prediction_${end}_${Math.round(100 * level.level)}`) : []),
    ...(marks ? ['scored_as'] : []),
  ];
  const taken = new Set(header.map(normalizeName));
  for (let copy = 1; ; copy++) {
    const numbered = copy === 1 ? names : names.map((name) => `${name}_${copy}`);
    if (!numbered.some((name) => taken.has(normalizeName(name)))) return numbered;
  }
}

/** Gives the cells of `addedNames` for one row. */
export function addedCells({ target, decision, intervals, hasNumberClasses, marks }: Added, predictions: Predictions) {
  const level = usualLevel(intervals);
  const classes = target.classes.map((name) => (hasNumberClasses && String(+name) === name ? +name : name));
  const written = (value: number) => (isTime(target) ? formatFigure(target, value) : value);
  return (row: number): (string | number)[] => {
    const cells: (string | number)[] = [];
    if (target.task === 'regression') {
      cells.push(written(predictions[row]));
      if (intervals && level) cells.push(...predictionInterval(intervals, level, predictions[row]).map(written));
    } else {
      const offset = row * classes.length;
      cells.push(classes[decideClass(target, decision, predictions, offset)]);
      for (let index = 0; index < classes.length; index++) cells.push(predictions[offset + index]);
    }
    if (marks) cells.push(SCORED_AS[marks[row]]);
    return cells;
  };
}
