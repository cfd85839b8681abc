import { normalizeName } from '../../cells/spelling-key';
import { type TargetLoss, targetLoss } from '../../criteria';
import { InputError } from '../../errors';
import type { Experiment } from '../../experiment';
import { formatCount, type Notated } from '../../numbers';
import { formatDate } from '../../table/cell-text';
import { positionsWhere, valuesAt } from '../../table/cells';
import { distinctValues } from '../../table/column-values';
import { countLevels, levelList } from '../../table/levels';
import { notationOf } from '../../table/notation';
import { type Column, isOrdered } from '../../table/table';
import type { TrainedColumn } from '../../table/trained-column';
import { either, say, setting } from '../../wording';
import { listOf, quoted } from '../../words';
import { isCount } from './count-shape';
import { unknownClasses } from './missing-classes';

export interface Target extends Notated {
  name: string;
  task: 'classification' | 'regression';
  /** In the order in which scikit-learn sorts the file's levels, whatever they are renamed to; empty for regression. */
  classes: string[];
  /** The index of the positive class where there are exactly two, else null. */
  positive: number | null;
  /** The loss that a regression is fitted and scored by. Unset for squared error. */
  loss?: TargetLoss;
  /** The exposure column of a count. The trees then predict a rate, which is multiplied by each row's exposure. */
  exposure?: TrainedColumn;
}

/** A target with each table row's value or class index, NaN where the row has none. */
interface TargetValues {
  target: Target;
  y: Float64Array;
  /** The classes as the file has them, before any are renamed or merged. */
  sourceClasses: string[];
  /** Rows whose class occurs in none of the `judged` rows. Their `y` is NaN. */
  unseen: Uint32Array;
}

type TargetSettings = Pick<Experiment, 'task' | 'positive' | 'rename' | 'dropClasses'>;
/** Settings that imply a task without naming any class. */
type ClassHints = Partial<Pick<Experiment, 'classWeight' | 'criterion' | 'exposure'>>;

export const needsClasses = ({ classWeight, criterion }: ClassHints): boolean =>
  classWeight === 'balanced' || criterion === 'gini' || criterion === 'entropy';

export const MOST_CLASSES = 1000;
const SQUARABLE = 1e150;
const USUAL_POSITIVES = ['yes', 'true', '1'];

/** The classes, and any unset task or positive class, are inferred from the `judged` rows, or by default from all. */
export function readTarget(column: Column, settings: TargetSettings & ClassHints, judged?: Uint32Array): TargetValues {
  const name = quoted(column.name);
  if (column.missing === (isOrdered(column) ? column.values : column.codes).length) {
    throw new InputError(`The target ${name} has no values; choose another column.`);
  }
  const wantsClasses = settings.positive !== undefined || settings.rename.length + settings.dropClasses.length > 0;
  const task =
    settings.task ??
    (wantsClasses || column.type !== 'number' ? 'classification' : inferTask(column, judged, settings));
  if (task === 'classification') return readClasses(column, settings, judged);
  if (column.type !== 'number') {
    throw new InputError(
      `Regression needs numbers, but ${name} is a ${column.type} column; choose classification or another target.`,
    );
  }
  if (wantsClasses) {
    const otherWay = either({ terminal: ', or leave out --positive, --rename and --drop-classes', editor: '' });
    throw new InputError(say`A regression of ${name} has no classes to name; choose classification${otherWay}.`);
  }
  checkMagnitude(name, column.values);
  const loss = settings.exposure === undefined ? targetLoss(settings.criterion) : 'poisson';
  if (loss === 'poisson') checkCounts(name, column.values);
  return {
    target: { name: column.name, task, classes: [], positive: null, ...notationOf(column), ...(loss && { loss }) },
    y: new Float64Array(column.values),
    sourceClasses: [],
    unseen: new Uint32Array(),
  };
}

function checkCounts(name: string, values: ArrayLike<number>): void {
  for (let row = 0; row < values.length; row++) {
    if (!(values[row] < 0)) continue;
    throw new InputError(
      say`Poisson deviance needs a target of 0 or more, but ${name} holds ${values[row]}; correct such cells, or change ${setting('criterion')}.`,
    );
  }
}

/** Splits and scores square sums of the target, which would overflow or underflow to 0 beyond these magnitudes. */
function checkMagnitude(name: string, values: ArrayLike<number>): void {
  let largest = 0;
  for (let row = 0; row < values.length; row++) if (Math.abs(values[row]) > largest) largest = Math.abs(values[row]);
  if (largest * values.length > SQUARABLE) {
    throw new InputError(
      `The target ${name} reaches a size of ${largest}, too large to compute errors with; ` +
        'correct such cells, or take logarithms.',
    );
  }
  if (largest > 0 && largest < 1 / SQUARABLE) {
    throw new InputError(
      `The target ${name} never exceeds a size of ${largest}, too small to compute errors with; ` +
        'rescale it, or take logarithms.',
    );
  }
}

/**
 * Numbers are classes if there are two distinct values, up to five whole ones, or up to ten consecutive ones from 0 or
 * 1. The exception is a distribution that looks like a count.
 */
export function inferTask(column: Column, rows?: Uint32Array, hints: ClassHints = {}): Target['task'] {
  if (!isOrdered(column)) return 'classification';
  if (targetLoss(hints.criterion) || hints.exposure !== undefined) return 'regression';
  const cells = rows && valuesAt(column.values, rows).filter((value) => value === value);
  const values = distinctValues(cells ?? column.values, 10);
  if (values === null) return 'regression';
  if (values.length <= 2) return 'classification';
  if (!needsClasses(hints) && isCount(values, cells ?? column.values)) return 'regression';
  const repeated = (cells?.length ?? column.values.length - column.missing) >= 2 * values.length;
  const counted = (values[0] === 0 || values[0] === 1) && values.at(-1) === values[0] + values.length - 1;
  return repeated && values.every(Number.isInteger) && (values.length <= 5 || counted)
    ? 'classification'
    : 'regression';
}

function readClasses(column: Column, settings: TargetSettings, judged?: Uint32Array): TargetValues {
  const { labels, y } = withoutUnknown(sourceLabels(column), settings, judged);
  const { sourceClasses, unseen } = keepJudgedClasses(labels, y, judged);
  const names = newNames(column.name, sourceClasses, settings);
  const renamed = names.some((name, index) => name !== sourceClasses[index]);
  const { classes, fileNames } = orderClasses(column.name, sourceClasses, names, settings);
  if (classes.length < 2) {
    const way = renamed ? 'keep at least two classes apart' : 'choose a column with at least two classes';
    throw new InputError(
      `The target ${quoted(column.name)} has ` +
        `${classes.length > 0 ? `only one class, ${quoted(classes[0])}` : 'no class left'}; ${way}.`,
    );
  }
  if (renamed) {
    const classOf = names.map((name) => (name === null ? NaN : classes.indexOf(name)));
    for (let row = 0; row < y.length; row++) if (y[row] >= 0) y[row] = classOf[y[row]];
  }
  const positive =
    classes.length !== 2
      ? null
      : settings.positive === undefined
        ? usualPositive(fileNames, judged ? valuesAt(y, judged) : y)
        : findClass(column.name, classes, settings.positive);
  return { target: { name: column.name, task: 'classification', classes, positive }, y, sourceClasses, unseen };
}

/**
 * Keeps only the classes of the judged rows, and renumbers `y` in place. Otherwise a class found only in test rows
 * could turn a two-class model into a three-class one.
 */
function keepJudgedClasses(labels: string[], y: Float64Array, judged: Uint32Array | undefined) {
  if (!judged) return { sourceClasses: labels, unseen: new Uint32Array() };
  const seen = distinctValues(valuesAt(y, judged), Infinity) ?? [];
  const indexOf = new Map(seen.map((old, index) => [old, index]));
  const unseen = positionsWhere(y.length, (row) => y[row] >= 0 && !indexOf.has(y[row]));
  for (let row = 0; row < y.length; row++) y[row] = indexOf.get(y[row]) ?? NaN;
  return { sourceClasses: seen.map((old) => labels[old]), unseen };
}

/** Treats levels such as NA as missing, changing `y` in place. A level that the settings name stays a class. */
function withoutUnknown(
  { labels, y }: { labels: string[]; y: Float64Array },
  { positive, rename, dropClasses }: TargetSettings,
  judged: Uint32Array | undefined,
) {
  const named = [positive ?? '', ...dropClasses, ...rename.flatMap(({ from, to }) => [from, to])].map(normalizeName);
  const seen = judged && distinctValues(valuesAt(y, judged), Infinity)?.map((index) => labels[index]);
  const unknown = unknownClasses(labels, seen).filter((label) => !named.includes(normalizeName(label)));
  if (unknown.length === 0) return { labels, y };
  const known = labels.filter((label) => !unknown.includes(label));
  const indexOf = labels.map((label) => (unknown.includes(label) ? NaN : known.indexOf(label)));
  for (let row = 0; row < y.length; row++) if (y[row] >= 0) y[row] = indexOf[y[row]];
  return { labels: known, y };
}

function sourceLabels(column: Column): { labels: string[]; y: Float64Array } {
  const tooMany = (way: string) =>
    new InputError(
      `The target ${quoted(column.name)} has more than ${formatCount(MOST_CLASSES)} classes; choose ${way}.`,
    );
  if (!isOrdered(column)) {
    if (countLevels(column.levels) > MOST_CLASSES) throw tooMany('a column whose values repeat');
    const y = new Float64Array(column.codes);
    for (let row = 0; row < y.length; row++) y[row] = y[row] === 0 ? NaN : y[row] - 1;
    return { labels: levelList(column.levels), y };
  }
  const values = distinctValues(column.values, MOST_CLASSES);
  if (values === null) throw tooMany(column.type === 'number' ? 'regression' : 'a column whose values repeat');
  const indexOf = new Map(values.map((value, index) => [value, index]));
  const y = new Float64Array(column.values);
  for (let row = 0; row < y.length; row++) y[row] = indexOf.get(y[row]) ?? NaN;
  return { labels: values.map((value) => (column.type === 'date' ? formatDate(value) : String(value))), y };
}

/** The name of each of the file's classes after renaming and one-against-rest merging, or null if it is dropped. */
export function newNames(
  column: string,
  labels: string[],
  { rename, dropClasses, positive }: TargetSettings,
): (string | null)[] {
  const renamed = [...labels];
  for (const { from, to } of rename) renamed[findClass(column, labels, from)] = to;
  const dropped = new Set(dropClasses.map((name) => renamed[findClass(column, renamed, name)]));
  const names = renamed.map((name) => (dropped.has(name) ? null : name));
  const classes = [...new Set(names)].filter((name) => name !== null);
  if (positive === undefined || classes.length <= 2) return names;
  const chosen = classes[findClass(column, classes, positive)];
  return names.map((name) => (name === chosen || name === null ? name : `not ${chosen}`));
}

export function findClass(column: string, classes: string[], wanted: string): number {
  const matches = [
    (label: string) => label === wanted,
    (label: string) => normalizeName(label) === normalizeName(wanted),
    (label: string) => wanted.trim() !== '' && Number(label) === Number(wanted),
  ];
  const index = matches.map((match) => classes.findIndex(match)).find((found) => found >= 0);
  if (index !== undefined) return index;
  throw new InputError(
    `The target ${quoted(column)} has no class ${quoted(wanted)}; choose ${listOf(classes.map(quoted), 'or', 12)}.`,
  );
}

/**
 * The classes in order, each with the name that the file gives it; a merged class has only its new name. The order
 * decides the stratified split and every tie, so it follows the file's levels and never the new ones.
 */
function orderClasses(column: string, labels: string[], names: (string | null)[], settings: TargetSettings) {
  const distinct = (list: (string | null)[]) => [...new Set(list)].filter((name) => name !== null);
  const classes = distinct(names);
  const firstLabel = (name: string) => labels[names.indexOf(name)];
  const isAgainstRest =
    classes.length < distinct(newNames(column, labels, { ...settings, positive: undefined })).length;
  if (isAgainstRest && settings.positive !== undefined) {
    const at = findClass(column, classes, settings.positive);
    const [one, rest, label] = [classes[at], classes[1 - at], firstLabel(classes[at])];
    classes.splice(0, 2, ...(label < `not ${label}` ? [one, rest] : [rest, one]));
  }
  const isMerged = (name: string) => names.indexOf(name) !== names.lastIndexOf(name);
  return { classes, fileNames: classes.map((name) => (isMerged(name) ? name : firstLabel(name))) };
}

/** The class whose name means yes, or else the rarer one. */
function usualPositive(classes: string[], y: Float64Array): number {
  const keys = classes.map(normalizeName);
  const usual = USUAL_POSITIVES.map((key) => keys.indexOf(key)).find((index) => index >= 0);
  if (usual !== undefined) return usual;
  let surplus = 0;
  for (let row = 0; row < y.length; row++) surplus += +(y[row] === 1) - +(y[row] === 0);
  return surplus > 0 ? 0 : 1;
}
