import type { Top } from './header';
import { readNumber } from '../../cells/number-shapes';
import { cellKind, fitOf, isRule, type Row } from './rows';

const wholeCell = (words: string) => new RegExp(String.raw`^(${words})\s*(:.*|\(.*\))?$`, 'iu');
const SUMMARY = wholeCell(
  '(grand |sub-?)?totals?|total (general|geral)|s[uo]ma total|gran total|totales|totais|totaux|' +
    'sum|summe|gesamt(summe|ergebnis)?|' +
    '(общий )?итого?|всего|сумма|mean|average|avg|median|' +
    'promedio|média|moyenne|mittelwert|среднее',
);
/** These are also names and ordinary words, so they count only in a row that is unlike the others. */
const MAYBE_SUMMARY = wholeCell(
  String.raw`suma|soma|mediana|media|count|медиана|` +
    String.raw`std|sd|st(andar)?d?\.? ?dev(iation)?\.?|desv(\.|iación|io)[ -].*|(total|итого|всего|среднее) .*`,
);
const LEAST = wholeCell('m[ií]n(imum|imo)?|минимум');
const MOST = wholeCell('m[aá]x(imum|imo)?|максимум');

/** What database shells print under a result: "(3 rows)", "(3 строки)", "3 rows in set (0.00 sec)". */
const ROW_COUNT = /^(\(\d+ \p{L}[\p{L}() ]*\)|\d+ rows? (in set|selected).*)$/u;
const NOTE = /^[#*(©]|:|\s\S+\s/;

/** How many of a file's last records are looked at. */
export const FOOTER_ROWS = 40;

/** Whether a row that starts with numbers says "Total" in its first column of labels, as no other row does. */
function hasNewTotalLabel(row: Row, others: readonly Row[], kinds: Top['kinds']): boolean {
  const field = kinds.indexOf('word');
  const label = row.cells[field] ?? '';
  return /^(total|итого|всего):?$/i.test(label) && !others.some(({ cells }) => cells[field] === label);
}

/** Whether a row labelled Min or Max bounds the data. Max and Máximo are also people's names. */
function isExtreme(row: Row, label: string, sample: readonly Row[]): boolean {
  const side = MOST.test(label) ? 1 : LEAST.test(label) ? -1 : 0;
  if (side === 0) return false;
  const data = sample.filter(({ cells }) => !cells.some((cell) => SUMMARY.test(cell)));
  const valueOf = (cell = '') => {
    const number = readNumber(cell);
    return number ? side * (Number.isNaN(number.point) ? number.comma : number.point) : NaN;
  };
  // A cell like 1.234 has two readings, so it is ignored.
  const isPast = (cell = '', bound: string) =>
    !/[.,]\d{3}\b/.test(`${cell} ${bound}`) && valueOf(cell) > valueOf(bound);
  return row.cells.every((bound, field) => !data.some(({ cells }) => isPast(cells[field], bound)));
}

/** Whether this row continues a block of statistics: the rows from a total or mean down to it have the same blanks. */
function continuesSummary(row: Row, above: readonly Row[], field: number): boolean {
  const isAlike = ({ cells }: Row) => row.cells.every((cell, at) => !cell === !cells[at]);
  const run = above.slice(above.findLastIndex((other) => !isAlike(other)) + 1);
  const isOnly = (label: string) => above.filter(({ cells }) => cells[field] === label).length === 1;
  return run.some(({ cells }) => SUMMARY.test(cells[field]) && isOnly(cells[field]));
}

/** The rows at the end of a file that are not data: totals, notes and what spreadsheets leave under a table. */
export function findFooter(tail: readonly Row[], top: Top): Row[] {
  const { width, kinds } = top;
  const last = tail.at(-1)?.line ?? 0;
  const early = top.body.filter((row) => row.line <= last);
  // In a short file the first rows are also the last, so only the first half is trusted.
  const sample = early.at(-1)?.line === last ? early.slice(0, Math.ceil(early.length / 2)) : early;
  const alwaysFilled = kinds.flatMap((_, field) => (sample.every((row) => row.cells[field]) ? [field] : []));
  const leastFilled = Math.min(...sample.map((row) => row.filled));

  const isFooter = (row: Row, afterGap: boolean, above: readonly Row[]): boolean => {
    const field = row.cells.findIndex(Boolean);
    const label = row.cells[field];
    if (isRule(row.cells) || (row.filled === 1 && ROW_COUNT.test(label) && (width > 1 || row === tail.at(-1))))
      return true;
    const blanks = alwaysFilled.filter((filled) => !row.cells[filled]).length;
    const { fits, misfits } = fitOf(row, kinds);
    const isNew = ![...sample, ...above].some(({ cells }) => cells[field] === label);
    const followsSummary = above.slice(-5).some(({ cells }) => SUMMARY.test(cells[field] ?? ''));
    const standsOut = blanks > 0 || misfits > 0 || afterGap || followsSummary;
    if (isNew && (SUMMARY.test(label) || (standsOut && MAYBE_SUMMARY.test(label)))) return true;
    if (isNew && standsOut && isExtreme(row, label, sample)) return true;
    if (isNew && blanks > 0 && cellKind(label) === 'word' && continuesSummary(row, above, field)) return true;
    if (kinds[field] !== 'word' && hasNewTotalLabel(row, [...sample, ...above], kinds)) return true;
    if (width === 1 || (row.filled >= leastFilled && misfits === 0)) return false;
    const isSparse = 2 * blanks > alwaysFilled.length;
    if (afterGap && isSparse) return true;
    if (isSparse && !row.cells[alwaysFilled[0]] && alwaysFilled.length > 3) return true;
    // A lone word could be a name whose values are missing, unless notes go on right under it.
    const below = tail.at(above.length + 1);
    const opensNote = below?.line === row.line + 1 && below.filled <= 2 && fitOf(below, kinds).fits === 0;
    if (opensNote && row.filled === 1 && blanks > 2 && isNew && cellKind(label) === 'word') return true;
    if (field > 0 || !isNew || cellKind(label) !== 'word' || fits > 1 || blanks === 0) return false;
    const mayBeName = kinds[0] === 'word' && !/^[#*(©]|:/.test(label);
    const readsAsNote = kinds[0] !== 'word' || (NOTE.test(label) && !sample.some(({ cells }) => NOTE.test(cells[0])));
    return (
      (row.filled === 1 && row.cells.length === 1) || (readsAsNote && (fits === 0 || (row.filled <= 2 && !mayBeName)))
    );
  };

  const lastGap = tail.findLastIndex((row) => row.afterGap);
  let start = tail.length;
  while (start > 0 && tail[start - 1].line > sample[0].line) {
    if (!isFooter(tail[start - 1], lastGap >= 0 && lastGap >= start - 4, tail.slice(0, start - 1))) break;
    start--;
  }
  // A long run of such rows is data of another shape.
  return start === 0 ? [] : tail.slice(start);
}
