import { NULL_SPELLINGS } from '../../cells/missing';
import { oncePer } from '../../memo';
import { countLevels, findLevel, levelList } from '../../table/levels';
import { type Column, isOrdered, type LevelColumn } from '../../table/table';
import type { CategoryFeature, Feature } from './features';

/** Prepared rows in row-major order. Each cell is a number, the index of a level, or NaN. */
export interface Matrix {
  values: Float64Array;
  rowCount: number;
  width: number;
}

/** A tile of this many rows stays in the CPU cache while each column is written into it. */
const TILE_ROWS = 256;
const NO_LEVELS = new Float32Array(0);

/** Applies a model's preparation to rows. `columns` must match `features` in type and order. */
export function matrixReader(features: Feature[], columns: Column[]): (rows: Uint32Array) => Matrix {
  const levels = features.map((feature, index) => {
    const column = columns[index];
    return feature.type === 'category' && !isOrdered(column) ? levelOfCode(feature, column) : NO_LEVELS;
  });
  return (rows) => {
    const matrix = {
      values: new Float64Array(rows.length * features.length),
      rowCount: rows.length,
      width: features.length,
    };
    for (let first = 0; first < rows.length; first += TILE_ROWS) {
      const tile = rows.subarray(first, first + TILE_ROWS);
      columns.forEach((column, index) => {
        const start = first * matrix.width + index;
        if (isOrdered(column)) copyNumbers(matrix, start, column.values, tile, features[index].fill ?? NaN);
        else copyLevels(matrix, start, column, tile, levels[index]);
      });
    }
    return matrix;
  };
}

const indexesOf = oncePer((levels: string[]) => new Map(levels.map((label, level) => [label, level])));

function levelOfCode(feature: CategoryFeature, column: LevelColumn): Float32Array {
  const levels = new Float32Array(countLevels(column.levels) + 1).fill(feature.levels.length);
  const indexes = indexesOf(feature.levels);
  // The shorter list is looked up in the longer one, since a column may have one level or millions.
  if (levels.length <= indexes.size + NULL_SPELLINGS.length) {
    levelList(column.levels).forEach((label, at) => {
      levels[at + 1] =
        indexes.get(label) ?? (NULL_SPELLINGS.includes(label) ? (feature.fill ?? NaN) : feature.levels.length);
    });
  } else {
    for (const label of NULL_SPELLINGS) levels[findLevel(column.levels, label) + 1] = feature.fill ?? NaN;
    feature.levels.forEach((label, level) => (levels[findLevel(column.levels, label) + 1] = level));
  }
  levels[0] = feature.fill ?? NaN;
  return levels;
}

function copyNumbers(matrix: Matrix, start: number, from: ArrayLike<number>, rows: Uint32Array, fill: number): void {
  const { values, width } = matrix;
  for (let i = 0; i < rows.length; i++) {
    const value = from[rows[i]];
    values[start + i * width] = value === value ? value : fill;
  }
}

function copyLevels(
  matrix: Matrix,
  start: number,
  { codes }: LevelColumn,
  rows: Uint32Array,
  levels: Float32Array,
): void {
  const { values, width } = matrix;
  for (let i = 0; i < rows.length; i++) values[start + i * width] = levels[codes[rows[i]]];
}
