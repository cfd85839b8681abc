import type { Notice } from '../notice';
import { quoted } from '../words';
import { labelList } from './labels';
import { LINES_SHOWN, linesPhrase } from './rows';
import { isOrdered, type LabelColumn, type OrderedColumn, type Table } from './table';
import { isSumOf } from './totals-row';

const WORDS = '(?:sub|sous)?-?tota(?:ls?|les|is|ux)|sum|(?:zwischen)?summe|gesamt|ergebnis|итого?|всего';
const SAYS_TOTAL = new RegExp(String.raw`(?<!\p{L})(?:${WORDS})(?!\p{L})`, 'iu');
const MENTIONS_TOTAL = new RegExp(WORDS, 'i');

/** A column with more text than this holds identifiers or prose, not the headings of a report. */
const MOST_LABEL_BYTES = 2 ** 20;

const decoder = new TextDecoder();

function rowsSayingTotal({ levels, codes }: LabelColumn): number[] {
  if (levels.bytes.length > MOST_LABEL_BYTES || !MENTIONS_TOTAL.test(decoder.decode(levels.bytes))) return [];
  const saysTotal = labelList(levels).map((label) => SAYS_TOTAL.test(label));
  const rows: number[] = [];
  for (let row = 0; row < codes.length; row++) if (codes[row] > 0 && saysTotal[codes[row] - 1]) rows.push(row);
  return rows;
}

/** Whether most of these rows hold the sum of the run of other rows just above or below them. */
function addsUp({ values }: OrderedColumn, rows: readonly number[]): boolean {
  const isSumOfRun = (row: number, start: number, end: number) => {
    let sum = 0;
    let terms = 0;
    for (let at = start; at < end; at++) {
      sum += values[at] || 0;
      if (values[at]) terms++;
    }
    return terms > 1 && isSumOf(values[row], sum);
  };
  const sums = rows.filter(
    (row, index) =>
      isSumOfRun(row, (rows[index - 1] ?? -1) + 1, row) || isSumOfRun(row, row + 1, rows[index + 1] ?? values.length),
  );
  return 2 * sums.length >= rows.length;
}

/** Warns of totals among the data. Total is also an ordinary label, as of an eclipse, so the numbers must agree. */
export function subtotalNotices(table: Table): Notice[] {
  const { columns } = table;
  const numbers = columns.filter(isOrdered).filter(({ type }) => type === 'number');
  for (const column of columns) {
    const rows = isOrdered(column) ? [] : rowsSayingTotal(column);
    const summed = rows.length > 0 && numbers.find((each) => addsUp(each, rows));
    if (!summed) continue;
    const shown = rows.slice(0, LINES_SHOWN).map((row) => table.lines[row]);
    const message =
      `${quoted(summed.name)} seems to hold totals of other rows on ${linesPhrase(shown, rows.length)}; ` +
      'they were kept as data, so delete them from the file unless they are.';
    return [{ code: 'subtotal-rows', severity: 'warning', column: column.name, message, lines: shown }];
  }
  return [];
}
