import { decodeTexts } from '../../table/levels';
import { isOrdered, type LevelColumn, type OrderedColumn, type Table } from '../../table/table';

const WORDS = '(?:sub|sous)?-?tota(?:ls?|les|is|ux)|sum|(?:zwischen)?summe|gesamt|ergebnis|итого?|всего';
const SAYS_TOTAL = new RegExp(String.raw`(?<!\p{L})(?:${WORDS})(?!\p{L})`, 'iu');
/** A column with more text than this holds identifiers or prose, not the headings of a report. */
const MOST_LEVEL_BYTES = 2 ** 20;
/** One column of a shorter table may add up by chance. */
const ROWS_FOR_ONE_SUM = 20;

/** A total may be rounded to cents. */
const isSumOf = (total: number, sum: number): boolean =>
  Math.abs(sum - total) <= Math.min(0.0051, 1e-4 * Math.abs(total)) + 1e-12 * Math.abs(total);

const numbersOf = ({ columns }: Table) => columns.filter(isOrdered).filter(({ type }) => type === 'number');

/** Whether the last row holds the totals of the others, whatever its label. */
export function endsInTotals(table: Table): boolean {
  let [sums, others] = [0, 0];
  for (const { values } of numbersOf(table)) {
    const last = values.length - 1;
    let [sum, terms] = [0, 0];
    for (let row = 0; row < last; row++) {
      if (!values[row]) continue;
      sum += values[row];
      terms++;
    }
    if (!values[last] || terms < 4) continue;
    if (isSumOf(values[last], sum)) sums++;
    else if (++others > sums + 1) return false;
  }
  return sums > others && (sums > 1 || table.rowCount >= ROWS_FOR_ONE_SUM);
}

function rowsSayingTotal({ codes, levels }: LevelColumn): number[] {
  if (levels.bytes.length > MOST_LEVEL_BYTES) return [];
  const saysTotal = [false, ...decodeTexts(levels.bytes).map((label) => SAYS_TOTAL.test(label))];
  const rows: number[] = [];
  if (saysTotal.includes(true)) codes.forEach((code, row) => saysTotal[code] && rows.push(row));
  return rows;
}

/** Those of the rows that hold the sum of the run of other rows just above or below them, or of all the others. */
function sumsAmong(rows: number[], { values }: OrderedColumn): { proven: number[]; convincing: number } {
  const runs = [-1, ...rows].map((after, at) => values.subarray(after + 1, rows[at]).filter(Boolean));
  const sums = runs.map((run) => [...run].reduce((a, b) => a + b, 0));
  const grandTotal = sums.reduce((a, b) => a + b);
  const summedRuns = rows.map((row, at) => [at, at + 1].find((run) => isSumOf(values[row], sums[run])));
  return {
    proven: rows.filter((row, at) => summedRuns[at] !== undefined || isSumOf(values[row], grandTotal)),
    // A row that equals the single one before it shows little.
    convincing: summedRuns.filter((run) => run !== undefined && runs[run].length > 1).length,
  };
}

/** The rows among the data that are totals. Total is also an ordinary label, as of an eclipse, so the numbers must agree. */
export function findSubtotals(table: Table): number[] {
  for (const column of table.columns) {
    const rows = isOrdered(column) ? [] : rowsSayingTotal(column);
    if (rows.length === 0) continue;
    for (const numbers of numbersOf(table)) {
      const { proven, convincing } = sumsAmong(rows, numbers);
      if (2 * convincing >= rows.length) return proven;
    }
  }
  return [];
}
