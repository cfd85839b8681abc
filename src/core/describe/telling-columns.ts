import type { Problem } from '../prepare/problem';
import { firstPositions } from '../table/cells';
import { withoutParts } from '../table/part';
import { seededSample } from '../table/shuffle';
import { type Column, isOrdered } from '../table/table';
import { groupingOf } from './groups';

const MOST_ROWS = 1000;
const MOST_CANDIDATES = 100;
/** A column with fewer distinct values than this plots as stripes instead of a cloud. */
const CLOUD_VALUES = 10;
/** Two columns with a stronger correlation than this plot as a line. */
const TWIN_CORRELATION = 0.95;

/** The share of the variance that lies between the groups (eta squared), times the share of rows that have a value. */
function separation(values: Float64Array, groups: Uint32Array, groupCount: number): number {
  const [sums, sizes] = [new Float64Array(groupCount), new Float64Array(groupCount)];
  const origin = values.find((value) => !Number.isNaN(value)) ?? 0;
  let [count, sum, squares] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i] - origin;
    if (Number.isNaN(value)) continue;
    sums[groups[i]] += value;
    sizes[groups[i]]++;
    count++;
    sum += value;
    squares += value * value;
  }
  const between = sums.reduce((total, part, group) => total + part ** 2 / (sizes[group] || 1), 0);
  const centre = sum ** 2 / count;
  return ((between - centre) / (squares - centre)) * (count / values.length) || 0;
}

function correlation(a: Float64Array, b: Float64Array): number {
  const both = [...a.keys()].filter((i) => !Number.isNaN(a[i] + b[i]));
  const mean = (term: (i: number) => number) => both.reduce((sum, i) => sum + term(i), 0) / both.length;
  const [meanA, meanB] = [mean((i) => a[i]), mean((i) => b[i])];
  const spread = Math.sqrt(mean((i) => (a[i] - meanA) ** 2) * mean((i) => (b[i] - meanB) ** 2));
  return mean((i) => (a[i] - meanA) * (b[i] - meanB)) / spread;
}

function makesCloud(values: Float64Array): boolean {
  const seen = new Set<number>();
  return values.some((value) => seen.add(value).size >= CLOUD_VALUES);
}

/** The features most worth plotting: continuous, then discrete, then categories. Numbers rank by `separation`. */
export function tellingColumns(problem: Problem, count: number, seed: number): Column[] {
  const { rows, y } = problem.train;
  const columns = withoutParts(problem.train.columns);
  const { groups, groupOf } = groupingOf(problem);
  const positions = seededSample(firstPositions(rows.length), MOST_ROWS, seed);
  const groupAt = positions.map((position) => groupOf(y[position]));
  const valuesOf = (column: Column) => {
    const values = new Float64Array(positions.length).fill(NaN);
    if (isOrdered(column)) for (let i = 0; i < values.length; i++) values[i] = column.values[rows[positions[i]]];
    return values;
  };
  const scored = columns.map((column) => {
    if (!isOrdered(column)) return { column, score: -1 };
    const values = valuesOf(column);
    return { column, score: Number(makesCloud(values)) + separation(values, groupAt, groups.length) };
  });

  const picked: Column[] = [];
  const twins: Column[] = [];
  for (const { column } of scored.sort((a, b) => b.score - a.score).slice(0, MOST_CANDIDATES)) {
    if (picked.length === count) break;
    const isTwin = picked.some((other) => Math.abs(correlation(valuesOf(column), valuesOf(other))) > TWIN_CORRELATION);
    (isTwin ? twins : picked).push(column);
  }
  return picked.concat(twins).slice(0, count);
}
