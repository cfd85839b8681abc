import { createHash } from 'node:crypto';
import { levelList } from '../core/table/levels';
import { isOrdered, type Table } from '../core/table/table';

const BLOCK_ROWS = 2 ** 13;

/**
 * A hash of these columns' parsed cells, so line endings, encoding, delimiter and other columns do not affect it. Null
 * if the table lacks one of the columns. Saved models store it, so the algorithm must never change.
 */
export function fingerprintOf(table: Table, wanted: readonly { name: string }[]): string | null {
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const hash = createHash('sha256');
  const block = new DataView(new ArrayBuffer(8 * BLOCK_ROWS));
  for (const { name } of wanted) {
    const column = byName.get(name);
    if (!column) return null;
    const cells = isOrdered(column) ? column.values : column.codes;
    hash.update(JSON.stringify([name, table.rowCount, isOrdered(column) ? null : levelList(column.levels)]));
    for (let first = 0; first < table.rowCount; first += BLOCK_ROWS) {
      const count = Math.min(BLOCK_ROWS, table.rowCount - first);
      for (let i = 0; i < count; i++) {
        const cell = cells[first + i];
        // NaN has many bit patterns, and 0 has two.
        block.setFloat64(8 * i, Number.isNaN(cell) ? Infinity : cell + 0, true);
      }
      hash.update(new Uint8Array(block.buffer, 0, 8 * count));
    }
  }
  return hash.digest('hex');
}
