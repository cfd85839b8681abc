import { shared } from '../shared-arrays';
import { unpackerOf, unpackInto } from './packed-numbers';
import { isOrdered, type Column, type OrderedColumn } from './table';

type Values = OrderedColumn['values'];

/** A column's numbers as the reader leaves them. */
export interface PackedColumn {
  rowCount: number;
  fitsSingle: boolean;
  parts(): Iterator<Uint8Array, void>;
}

export function unpack(packed: PackedColumn, take = shared): Values {
  const { rowCount, fitsSingle } = packed;
  const values = fitsSingle ? take(Float32Array, rowCount) : take(Float64Array, rowCount);
  unpackInto(values, packed.parts());
  return values;
}

/** Under a symbol and not enumerable, so that a copy of the column, or a message with it, has plain values instead. */
const HELD = Symbol('held');
type Holder = { [HELD]?: PackedColumn | Values };

function heldValues(this: Required<Holder>): Values {
  const held = this[HELD];
  return 'parts' in held ? (this[HELD] = unpack(held)) : held;
}

/** The column with values that are unpacked when they are first asked for. */
export const withPackedValues = (column: Omit<OrderedColumn, 'values'>, packed: PackedColumn): OrderedColumn =>
  Object.defineProperties(column, {
    [HELD]: { value: packed, writable: true },
    values: { get: heldValues, enumerable: true },
  }) as OrderedColumn;

/** Values or label codes, one at each call of `next`. */
export interface Cells {
  next(): number;
}

class ArrayCells implements Cells {
  private at = 0;

  constructor(
    private readonly cells: ArrayLike<number>,
    private readonly rows: Uint32Array | undefined,
  ) {}

  next(): number {
    return this.cells[this.rows ? this.rows[this.at++] : this.at++];
  }
}

function packedOf(column: Column & Holder): PackedColumn | null {
  const held = column[HELD];
  return held && 'parts' in held ? held : null;
}

export const rowCountOf = (column: Column): number =>
  packedOf(column)?.rowCount ?? (isOrdered(column) ? column.values : column.codes).length;

/** The cells of these rows, or of the whole column, which then stays packed if it is. */
export function cellsInTurn(column: Column, rows?: Uint32Array): Cells {
  const packed = !rows && packedOf(column);
  if (packed) return unpackerOf(packed.parts());
  return new ArrayCells(isOrdered(column) ? column.values : column.codes, rows);
}

/** The distinct numbers among the next `count` in ascending order, or null if there are more than `most`. */
export function distinctOf(cells: Cells, count: number, most: number): number[] | null {
  const seen = new Set<number>();
  // Small whole numbers are most of what repeats, and a Set is slow to look them up.
  const isSeen = new Uint8Array(64);
  for (let row = 0; row < count; row++) {
    const value = cells.next();
    if ((value & 63) === value) {
      if (isSeen[value & 63]) continue;
      isSeen[value & 63] = 1;
    }
    if (value === value && seen.add(value).size > most) return null;
  }
  return [...Float64Array.from(seen).sort()];
}

export const distinctValues = (values: ArrayLike<number>, most: number): number[] | null =>
  distinctOf(new ArrayCells(values, undefined), values.length, most);

export const distinctInColumn = (column: OrderedColumn, most: number): number[] | null =>
  distinctOf(cellsInTurn(column), rowCountOf(column), most);
