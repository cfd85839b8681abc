import type { Notice } from '../notice';
import type { TrainedColumn } from '../table/conform';
import type { DateOrder } from '../cells/dates';
import type { Decimal } from '../cells/numbers';
import { LINES_SHOWN, linesPhrase } from '../table/rows';
import { listOf, plural, quoted } from '../words';

export type Format = Decimal | DateOrder;

/** What was met while reading one column. */
export interface CellCounts {
  /** Unseen categories or unreadable numbers and dates, with the first few lines and cells. */
  odd: number;
  lines: number[];
  examples: string[];
  /** Cells that fit only this format, and cells that fit both and were read in this one. */
  sure: Record<Format, number>;
  guessed: Record<Format, number>;
}

const FORMATS = {
  point: { other: 'comma', words: 'with a decimal point', flag: '--decimal' },
  comma: { other: 'point', words: 'with a decimal comma', flag: '--decimal' },
  dmy: { other: 'mdy', words: 'day first', flag: '--date-order' },
  mdy: { other: 'dmy', words: 'month first', flag: '--date-order' },
} as const;
const FORMAT_NAMES = Object.keys(FORMATS) as Format[];
const EXAMPLES = 5;

const noFormats = () => ({ point: 0, comma: 0, dmy: 0, mdy: 0 });
export const noCounts = (): CellCounts => ({
  odd: 0,
  lines: [],
  examples: [],
  sure: noFormats(),
  guessed: noFormats(),
});

function addExample({ examples }: CellCounts, cell: string): void {
  if (examples.length < EXAMPLES && !examples.includes(cell)) examples.push(cell);
}

export function countOdd(counts: CellCounts, cell: string, line: number): void {
  if (counts.odd++ < LINES_SHOWN) counts.lines.push(line);
  addExample(counts, cell);
}

/** Adds the counts of later rows. */
export function addCounts(total: CellCounts, later: CellCounts): void {
  total.odd += later.odd;
  total.lines = [...total.lines, ...later.lines].slice(0, LINES_SHOWN);
  for (const cell of later.examples) addExample(total, cell);
  for (const format of FORMAT_NAMES) {
    total.sure[format] += later.sure[format];
    total.guessed[format] += later.guessed[format];
  }
}

export const holdsLabels = ({ type }: TrainedColumn): boolean => type === 'category' || type === 'text';

function oddWords(column: TrainedColumn, isTarget: boolean): [code: string, what: string] {
  if (isTarget) return ['unscored-targets', 'the model does not know, left out of the scores'];
  return holdsLabels(column)
    ? ['unseen-categories', 'the model has not seen, treated as a rare category']
    : ['unreadable-cells', `cannot be read as a ${column.type}, treated as missing`];
}

export function oddCellNotices(column: TrainedColumn, { odd, lines, examples }: CellCounts, isTarget: boolean) {
  if (odd === 0) return [];
  const [code, what] = oddWords(column, isTarget);
  const message =
    `${quoted(column.name)} has ${plural(odd, 'cell')} that ${what}: ` +
    `${listOf(examples.map(quoted))} on ${linesPhrase(lines, odd)}.`;
  return [{ code, severity: 'warning', column: column.name, message, lines } satisfies Notice];
}

/** The formats that a column's clear cells have, where its ambiguous ones were read in the other. */
export const doubtedFormats = ({ sure, guessed }: CellCounts): Format[] =>
  FORMAT_NAMES.filter((format) => guessed[FORMATS[format].other] > 0 && sure[format] > sure[FORMATS[format].other]);

export const formatWords = (format: Format): string => FORMATS[format].words;

export const formatNotices = ({ name }: TrainedColumn, counts: CellCounts): Notice[] =>
  doubtedFormats(counts).map((format) => {
    const { other, words, flag } = FORMATS[format];
    const message =
      `${quoted(name)} has ${plural(counts.sure[format], 'cell')} written ${words}, but ` +
      `${plural(counts.guessed[other], 'cell')} that could be either way had to be read ${formatWords(other)}; ` +
      `if that is wrong, try again with ${flag} ${format}.`;
    return { code: 'doubtful-format', severity: 'warning', column: name, message };
  });
