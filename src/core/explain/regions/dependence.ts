import { cellText } from '../../table/cell-text';
import type { MeanPart } from '../../table/part';
import type { Column } from '../../table/table';
import { sourcesOf } from '../columns';
import { inOwnOrder } from '../questions/question';
import { clipped } from '../../describe/distribution';
import { distinctLabels } from '../../describe/groups';
import { outputsPerRow, type Predictions } from '../../model/ensemble';
import type { Notated } from '../../numbers';
import type { Runner, Task } from '../../parallel';
import { type Feature, featureNotation, timeInWords } from '../../prepare/features/features';
import { type Matrix, matrixReader } from '../../prepare/features/matrix';
import type { Target } from '../../prepare/target/target';
import { notationOf } from '../../table/notation';
import { seededSample } from '../../table/shuffle';
import type { Run } from '../../train/run';
import { featureIndex, Grid, type Sweep, type Voters, votersOf } from './slice';
import { commonestLevels, sortedValues } from './typical-row';

export interface Dependence extends Notated {
  column: string;
  type: Feature['type'];
  target: Target;
  /** The values that the column was set to; for a category, the indices of levels. */
  values: number[];
  labels: string[];
  /** Whether the values are only some of those in the training rows. */
  thinned: boolean;
  /** For each class, or once for a number, the mean prediction at each value. */
  means: number[][];
  /** The index in `means` of the output that `curves` follow. */
  output: number;
  /** Individual curves (ICE) for some of the averaged rows. `row` is an index into the table. */
  curves: { row: number; line: number; predictions: number[] }[];
  rows: { averaged: number; training: number };
}

const MOST = { rows: 300, curves: 50, values: 50, levels: 20 };
/** The share of rows passed over at each end, so that an outlier does not squeeze the rest of the axis. */
const TAIL = 0.01;
const BLOCK_ROWS = 25;

export const dependenceTask: Task<{ voters: Voters; sweep: Sweep; matrix: Matrix }, Predictions[]> = {
  name: 'dependence',
  start({ voters, sweep, matrix: { values, width, rowCount } }) {
    const grid = new Grid(sweep);
    const rows = Array.from({ length: rowCount }, (_, row) => values.subarray(row * width, (row + 1) * width));
    return (block) => grid.predict(voters, rows.slice(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS));
  },
};

type Tried = Pick<Dependence, 'type' | 'values' | 'labels' | 'thinned'>;

/** The most common levels of a target-encoded category, highest mean first. */
function meansToTry({ levels, means }: MeanPart, source: Column, rows: Uint32Array): Tried {
  const places = new Map(levels.map((level, place) => [level, place]));
  const seen = Float64Array.from(rows, (row) => places.get(cellText(source, row)) ?? levels.length);
  const shown = commonestLevels(levels, seen)
    .slice(0, MOST.levels)
    .sort((a, b) => means[b] - means[a]);
  return {
    type: 'category',
    values: shown.map((level) => means[level]),
    labels: shown.map((level) => clipped(levels[level])),
    thinned: true,
  };
}

function valuesToTry(feature: Feature, sorted: Float64Array): Tried {
  const { type, part } = feature;
  if (part?.kind === 'word') return { type: 'category', values: [0, 1], labels: ['no', 'yes'], thinned: false };
  if (feature.type === 'category') {
    const values = inOwnOrder(feature, commonestLevels(feature.levels, sorted).slice(0, MOST.levels));
    const labels = values.map((level) => clipped(feature.levels[level]));
    return { type, values, labels, thinned: values.length < feature.levels.length + feature.pooled };
  }
  const distinct = sorted.filter((value, at) => value !== sorted[at - 1]);
  const thinned = distinct.length > MOST.values;
  const quantile = (step: number) =>
    sorted[Math.round((TAIL + ((1 - 2 * TAIL) * step) / (MOST.values - 1)) * (sorted.length - 1))];
  const values = [...(thinned ? new Set(Array.from({ length: MOST.values }, (_, step) => quantile(step))) : distinct)];
  return {
    type,
    values,
    thinned,
    labels: distinctLabels(values, featureNotation(feature)).map(
      (label, at) => timeInWords(feature, values[at]) ?? label,
    ),
  };
}

/** What the model predicts for a seeded sample of training rows when one column is set to each of some values. */
export async function partialDependence(run: Run, column: string, wanted: number, runner: Runner): Promise<Dependence> {
  const { features, problem, settings } = run;
  const { train, target, table } = problem;
  const feature = featureIndex(features, column);
  const { part } = features[feature];
  const tried =
    part?.kind === 'mean'
      ? meansToTry(part, train.columns[sourcesOf(features).columnOf[feature]], train.rows)
      : valuesToTry(features[feature], sortedValues(features, train, feature));
  const rows = seededSample(train.rows.slice(), MOST.rows, settings.seed);
  const input = {
    voters: votersOf(run),
    sweep: { feature, values: tried.values },
    matrix: matrixReader(features, train.columns)(rows),
  };
  const blocks = Math.ceil(rows.length / BLOCK_ROWS);
  const predicted = (await runner.map(dependenceTask, input, blocks, { label: 'Varying the column' })).flat();

  const width = outputsPerRow(target.classes.length);
  const output = Math.min(wanted, width - 1);
  const means = Array.from({ length: width }, (_, index) =>
    tried.values.map((_value, at) => predicted.reduce((sum, row) => sum + row[at * width + index], 0) / rows.length),
  );
  const curves = Array.from(seededSample(rows.slice(), MOST.curves, settings.seed), (row) => {
    const own = predicted[rows.indexOf(row)];
    return { row, line: table.lines[row], predictions: tried.values.map((_, at) => own[at * width + output]) };
  });
  const counts = { averaged: rows.length, training: train.rows.length };
  return {
    column: part?.kind === 'mean' ? part.column : column,
    ...notationOf(train.columns[feature]),
    target,
    ...tried,
    means,
    output,
    curves,
    rows: counts,
  };
}
