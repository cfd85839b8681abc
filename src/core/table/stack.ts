import { shared } from '../shared-arrays';
import { codedAs, codeLevels } from './code-levels';
import { levelList } from './levels';
import { type Column, isOrdered, type Table } from './table';

/** Appends `bottom`, whose columns were read with the types of `top`. A column that it lacks is missing in its rows. */
export function stackTables(top: Table, bottom: Table): Table {
  const rowCount = top.rowCount + bottom.rowCount;
  const lines = shared(Uint32Array, rowCount);
  lines.set(top.lines);
  lines.set(bottom.lines, top.rowCount);
  const below = new Map(bottom.columns.map((column) => [column.name, column]));
  const columns = top.columns.map((column): Column => {
    const other = below.get(column.name);
    const missing = column.missing + (other?.missing ?? bottom.rowCount);
    if (isOrdered(column)) {
      const values = shared(Float64Array, rowCount).fill(NaN, top.rowCount);
      values.set(column.values);
      if (other && isOrdered(other)) values.set(other.values, top.rowCount);
      return { ...column, missing, values };
    }
    const parts = [column, other].map((part) =>
      part && !isOrdered(part)
        ? codedAs(levelList(part.levels), part.codes)
        : codedAs([], new Uint8Array(bottom.rowCount)),
    );
    return { ...column, ...codeLevels(parts) };
  });
  return { ...top, rowCount, lines, columns };
}
