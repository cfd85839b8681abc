import { type Column, isOrdered } from '../table/table';

/** A number for each row, equal where the cells are equal: the value or the level's code. */
export const cellsOf = (column: Column) => (isOrdered(column) ? column.values : column.codes);

export const isMissingAt = (column: Column, row: number): boolean =>
  isOrdered(column) ? Number.isNaN(column.values[row]) : column.codes[row] === 0;

export function firstPositions(count: number): Uint32Array {
  const positions = new Uint32Array(count);
  for (let position = 0; position < count; position++) positions[position] = position;
  return positions;
}

/** The positions below `count` that pass, ascending. A typed array's own filter gathers them on the heap first. */
export function positionsWhere(count: number, passes: (position: number) => boolean, most = count): Uint32Array {
  const positions = new Uint32Array(Math.min(count, most));
  let found = 0;
  for (let position = 0; position < count && found < most; position++) {
    if (passes(position)) positions[found++] = position;
  }
  return positions.subarray(0, found);
}

export function valuesAt(values: ArrayLike<number>, positions: Uint32Array): Float64Array {
  const picked = new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = values[positions[i]];
  return picked;
}
