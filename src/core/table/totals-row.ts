import { pieceOf, spellingsOf, type Block } from './block';
import type { ColumnPlan } from './column-plan';
import { readNumber } from '../cells/number-shapes';
import { NumberUnpacker } from './packed-numbers';
import { countRows, lineOf } from './row-lines';

/** A total may be rounded to cents. */
export const isSumOf = (total: number, sum: number): boolean =>
  Math.abs(sum - total) <= Math.min(0.0051, 1e-4 * Math.abs(total)) + 1e-12 * Math.abs(total);

/** Whether a column's last value is the sum of those above it; null where that says nothing. */
function endsInSum(blocks: readonly Block[], { field, decimal }: ColumnPlan): boolean | null {
  // Fields hold doubles as they are, where variables shared with a closure would box each one.
  const run = { sum: 0, terms: 0, last: NaN };
  const add = (value: number) => {
    if (run.last) {
      run.sum += run.last;
      run.terms++;
    }
    run.last = value;
  };
  for (const block of blocks) {
    const piece = pieceOf(block, field);
    if (piece.kind === 'numbers') {
      const numbers = new NumberUnpacker(piece.packed);
      for (let row = 0; row < block.rowCount; row++) add(numbers.next());
    } else {
      const values = spellingsOf(piece).map((cell) => readNumber(cell)?.[decimal] ?? NaN);
      for (const code of piece.codes) add(values[code]);
    }
  }
  return run.last && run.terms >= 4 ? isSumOf(run.last, run.sum) : null;
}

/** One column of a shorter table may add up by chance. */
const ROWS_FOR_ONE_SUM = 20;

/** The line of the last row if it holds the totals of the others, whatever its label; else null. */
export function findTotalsLine(blocks: readonly Block[], plans: readonly ColumnPlan[]): number | null {
  let sums = 0;
  let others = 0;
  for (const plan of plans.filter(({ type }) => type === 'number')) {
    const isSum = endsInSum(blocks, plan);
    if (isSum) sums++;
    else if (isSum === false && ++others > sums + 1) return null;
  }
  const rowCount = countRows(blocks);
  const last = blocks.findLast((block) => block.rowCount > 0);
  const isTotals = sums > others && (sums > 1 || rowCount >= ROWS_FOR_ONE_SUM);
  return last && isTotals ? lineOf(last, last.rowCount - 1) : null;
}
