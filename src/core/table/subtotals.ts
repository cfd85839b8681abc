import type { Notice } from '../notice';
import { type Codes, passingRoom } from '../shared-arrays';
import { quoted } from '../words';
import { cellsInTurn } from './column-values';
import { inPassing } from './deferred-labels';
import { copyLabels, decodeText, labelAt, labelCount, sizeOfLabels } from './labels';
import { linesOf } from './row-lines';
import { LINES_SHOWN, linesPhrase } from './rows';
import { isOrdered, type LabelColumn, type OrderedColumn, type Table } from './table';
import { isSumOf } from './totals-row';

const WORDS = '(?:sub|sous)?-?tota(?:ls?|les|is|ux)|sum|(?:zwischen)?summe|gesamt|ergebnis|итого?|всего';
const SAYS_TOTAL = new RegExp(String.raw`(?<!\p{L})(?:${WORDS})(?!\p{L})`, 'iu');
const MENTIONS_TOTAL = new RegExp(WORDS, 'i');

/** A column with more text than this holds identifiers or prose, not the headings of a report. */
const MOST_LABEL_BYTES = 2 ** 20;

const roomFor = passingRoom();

/** Whether each code's label says so, or null where none does. */
function codesSayingTotal({ levels }: LabelColumn): Uint8Array | null {
  const size = sizeOfLabels(levels, MOST_LABEL_BYTES);
  if (size > MOST_LABEL_BYTES) return null;
  const room = roomFor(size);
  const text = decodeText(room.subarray(0, copyLabels(levels, room, 0)), levels.alphabet);
  if (!MENTIONS_TOTAL.test(text)) return null;
  const saysTotal = new Uint8Array(labelCount(levels) + 1).map((_, code) =>
    Number(code > 0 && SAYS_TOTAL.test(labelAt(levels, code - 1))),
  );
  return saysTotal.includes(1) ? saysTotal : null;
}

/** How many of the rows that say total hold the sum of the run of other rows just above or below them. */
function countSums(column: OrderedColumn, codes: Codes, saysTotal: Uint8Array): number {
  const cells = cellsInTurn(column);
  let sums = 0;
  let sum = 0;
  let terms = 0;
  // The total that heads the run, unless it was the sum of the run before.
  let above = NaN;
  for (let row = 0; row <= codes.length; row++) {
    const value = row < codes.length ? cells.next() : NaN;
    if (row < codes.length && !saysTotal[codes[row]]) {
      sum += value || 0;
      if (value) terms++;
      continue;
    }
    const endsInSum = terms > 1 && isSumOf(value, sum);
    if (endsInSum) sums++;
    if (terms > 1 && isSumOf(above, sum)) sums++;
    above = endsInSum ? NaN : value;
    sum = terms = 0;
  }
  return sums;
}

/** Warns of totals among the data. Total is also an ordinary label, as of an eclipse, so the numbers must agree. */
export function subtotalNotices(table: Table, limitGarbage: () => void): Notice[] {
  const { columns } = table;
  const numbers = columns.filter(isOrdered).filter(({ type }) => type === 'number');
  if (numbers.length === 0) return [];
  for (const held of columns) {
    if (isOrdered(held)) continue;
    limitGarbage();
    const column = inPassing(held);
    const saysTotal = codesSayingTotal(column);
    if (!saysTotal) continue;
    const rows: number[] = [];
    let count = 0;
    column.codes.forEach((code, row) => {
      if (saysTotal[code] && count++ < LINES_SHOWN) rows.push(row);
    });
    const summed = numbers.find((each) => 2 * countSums(each, column.codes, saysTotal) >= count);
    if (!summed) continue;
    const lines = linesOf(table, rows);
    const message =
      `${quoted(summed.name)} seems to hold totals of other rows on ${linesPhrase(lines, count)}; ` +
      'they were kept as data, so delete them from the file unless they are.';
    return [{ code: 'subtotal-rows', severity: 'warning', column: column.name, message, lines }];
  }
  return [];
}
