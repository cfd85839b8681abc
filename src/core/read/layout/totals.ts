import { decodeTexts } from '../../table/levels';
import { type Column, isOrdered, type OrderedColumn, type Table } from '../../table/table';

const WORDS = '(?:sub|sous)?-?tota(?:ls?|les|is|ux)|sum|(?:zwischen)?summe|gesamt|ergebnis|итого?|всего';
const SAYS_TOTAL = new RegExp(String.raw`(?<!\p{L})(?:${WORDS})(?!\p{L})`, 'iu');
/** A column with more text than this holds identifiers or prose, not the headings of a report. */
const MOST_LEVEL_BYTES = 2 ** 20;
/** In a table with fewer rows, one column may add up by chance, so two must. */
const ROWS_FOR_ONE_SUM = 20;
/** A total of thousands of rows is at least this many times the largest of them. */
const HUGE_RATIO = 10;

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

function rowsSayingTotal(column: Column): number[] {
  if (isOrdered(column) || column.levels.bytes.length > MOST_LEVEL_BYTES) return [];
  const { codes, levels } = column;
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
    // A row that equals a run of just one row is weak evidence.
    convincing: summedRuns.filter((run) => run !== undefined && runs[run].length > 1).length,
  };
}

/** The totals among the rows that this column labels so. "Total" can be an ordinary label, so the sums must agree. */
function subtotalsBy(column: Column, table: Table): number[] {
  const rows = rowsSayingTotal(column);
  if (rows.length === 0) return [];
  for (const numbers of numbersOf(table)) {
    const { proven, convincing } = sumsAmong(rows, numbers);
    if (2 * convincing >= rows.length) return proven;
  }
  return [];
}

export function findSubtotals(table: Table): number[] {
  for (const column of table.columns) {
    const rows = subtotalsBy(column, table);
    if (rows.length > 0) return rows;
  }
  return [];
}

/** Those of the rows that have a number far larger than any that the other rows have in its column. */
function hugeAmong(rows: number[], table: Table): number[] {
  const isCandidate = new Set(rows);
  const bounds = numbersOf(table).map(({ values }) => {
    let most = 0;
    values.forEach((value, row) => Math.abs(value) > most && !isCandidate.has(row) && (most = Math.abs(value)));
    return { values, bound: HUGE_RATIO * most || Infinity };
  });
  return rows.filter((row) => bounds.some(({ values, bound }) => Math.abs(values[row]) > bound));
}

/**
 * The totals in a sample, which lacks the rows that they sum. A label such as "Total" marks one if the sums agree in
 * the file's first rows, which `readTop` gives. A total of more rows than those gives itself away by its size, as does
 * an unlabelled one in the file's last row.
 */
export async function findDrawnTotals(
  sample: Table,
  hasLastRow: boolean,
  readTop: () => Promise<Table>,
): Promise<number[]> {
  const suspects = new Set(hasLastRow ? [sample.rowCount - 1] : []);
  const totals: number[][] = [];
  let top: Table | undefined;
  for (const column of sample.columns) {
    const rows = rowsSayingTotal(column);
    if (rows.length === 0) continue;
    top ??= await readTop();
    const atTop = top.columns.find(({ field }) => field === column.field);
    if (atTop && subtotalsBy(atTop, top).length > 0) totals.push(rows);
    // Where the label is too common for totals of so many rows, it is an ordinary one.
    if (totals.length > 0 || !atTop || rowsSayingTotal(atTop).length <= 2) rows.forEach((row) => suspects.add(row));
  }
  if (suspects.size > 0) totals.push(hugeAmong([...suspects], sample));
  return [...new Set(totals.flat())].sort((a, b) => a - b);
}
