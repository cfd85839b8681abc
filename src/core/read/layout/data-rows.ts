import { InputError } from '../../errors';
import { LINES_SHOWN } from '../../table/lines';
import { type Layout, setAside } from './layout';
import { cellKind, type Records } from './rows';
import { type Notice } from '../../notice';
import { either, linesPhrase, say, type Wording } from '../../wording';

type Oddity = 'short' | 'long' | 'comment' | 'header' | 'wrapped' | 'joined';

/** Records that are not ordinary rows: how many of each kind, and the lines of the first few. */
export type OddRows = Partial<Record<Oddity, { count: number; lines: number[] }>>;

const isFilled = (cell: string): boolean => cell.trim() !== '';

/** A quick test that most rows pass: the right length, and a first cell that is neither blank nor its column's name. */
function isPlainlyData(cells: string[], { header, width }: Layout): boolean {
  if (cells.length !== header.length || cells.length < width) return false;
  const first = cells[0].trim();
  return first !== '' && first !== header[0];
}

export function repeatsHeader(cells: string[], { header, headerLine, width }: Layout): boolean {
  const isHeader = headerLine !== null && width > 1 && header.every((name, at) => name === (cells[at] ?? '').trim());
  return isHeader && header.some((name) => Number.isNaN(Number(name)));
}

function oddityOf(cells: string[], layout: Layout): Oddity | null {
  const { header, width } = layout;
  if (cells.length !== width && /^\s*#/.test(cells[0]) && 2 * cells.length <= width) return 'comment';
  if (cells.length < width) return 'short';
  if (cells.length > header.length && cells.slice(header.length).some(isFilled)) return 'long';
  return repeatsHeader(cells, layout) ? 'header' : null;
}

const LINE_BREAK = /\r\n?|\n/;

/**
 * Classifies a record that spans lines: 'joined' if each line looks like a row, which suggests stray quotes, and
 * otherwise 'wrapped'. Null for a record on one line.
 */
function spanOf(cells: string[], { delimiter }: Layout): Oddity | null {
  const field = cells.findIndex((cell) => cell.includes('\n') || cell.includes('\r'));
  if (field < 0) return null;
  const lines = cells[field].split(LINE_BREAK);
  const suits = (cell: string, at: number) => {
    const kinds = [cell, cells[at]].map((each) => cellKind(each.trim()));
    return at === field || kinds[0] === kinds[1] || kinds.includes('missing');
  };
  const isRow = (line: string, at: number) => {
    const before = at === 0 ? cells.slice(0, field) : [];
    const row = [...before, ...line.split(delimiter), ...(at === lines.length - 1 ? cells.slice(field + 1) : [])];
    return row.length === cells.length && row.every(suits);
  };
  return cells.length > 1 && lines.every(isRow) ? 'joined' : 'wrapped';
}

/** The records that are rows of the table, each with a cell for every column. */
export function dataRows(records: Records, layout: Layout): { rows: Records; odd: OddRows } {
  const isAllKept = records.lines[records.lines.length - 1] <= layout.lastLine && layout.totalLines.size === 0;
  const odd: OddRows = {};
  const note = (oddity: Oddity, line: number) => {
    const seen = (odd[oddity] ??= { count: 0, lines: [] });
    if (seen.count++ < LINES_SHOWN) seen.lines.push(line);
  };
  for (let index = 0; index < records.lines.length; index++) {
    const line = records.lines[index];
    const isOneLine = index + 1 < records.lines.length && records.lines[index + 1] === line + 1;
    const span = isOneLine || line > layout.lastLine ? null : spanOf(records.cells[index], layout);
    if (span) note(span, line);
  }
  if (isAllKept && records.cells.every((cells) => isPlainlyData(cells, layout))) return { rows: records, odd };
  const rows: Records = { cells: [], lines: [] };
  records.cells.forEach((cells, index) => {
    const line = records.lines[index];
    if (line > layout.lastLine || layout.totalLines.has(line) || !cells.some(isFilled)) return;
    const oddity = oddityOf(cells, layout);
    if (oddity) {
      note(oddity, line);
      if (oddity !== 'short') return;
    }
    while (cells.length < layout.header.length) cells.push('');
    rows.cells.push(cells);
    rows.lines.push(line);
  });
  return { rows, odd };
}

/** If a larger share of rows has too many cells, they are not typos, and skipping them would bias the model. */
const MOST_LONG_SHARE = 0.1;

export function oddRowNotices(parts: readonly OddRows[], rowCount: number, layout: Layout): Notice[] {
  const total = (oddity: Oddity) => ({
    count: parts.reduce((sum, part) => sum + (part[oddity]?.count ?? 0), 0),
    lines: parts.flatMap((part) => part[oddity]?.lines ?? []).slice(0, LINES_SHOWN),
  });
  const [short, long, comment, header] = [total('short'), total('long'), total('comment'), total('header')];
  const tooMany = say`There are more cells than the ${layout.width} columns on ${linesPhrase(long.lines, long.count)}`;
  const wayOut = 'put quotes around cells that contain the delimiter';
  const mostSlips = Math.max(Math.min(2, rowCount), MOST_LONG_SHARE * rowCount);
  if (long.count > mostSlips) {
    const orElse = either({ terminal: ', or name the right one with --delimiter', editor: '' });
    throw new InputError(say`${tooMany}; ${wayOut}${orElse}.`);
  }
  const warning = (code: string, { count, lines }: typeof short, wording: Wording): Notice[] =>
    count === 0 ? [] : [{ code, severity: 'warning', column: null, ...wording, lines }];
  const joined = total('joined');
  const merged = 'so what look like several rows were read as one; if the quote is a mistake, remove it';
  // Real multi-line cells can look like rows too: a few by chance, or all of them, as addresses do.
  const areSlips = joined.count > total('wrapped').count && joined.count <= mostSlips;
  return [
    ...(areSlips
      ? warning(
          'joined-rows',
          joined,
          say`A quote on ${linesPhrase(joined.lines, joined.count)} closes only on a later line, ${merged}.`,
        )
      : []),
    ...setAside('comment-rows', 'comments among the rows', comment.lines, layout.origin, comment.count),
    ...setAside('repeated-header', 'the column names again', header.lines, layout.origin, header.count),
    ...warning('long-rows', long, say`${tooMany}, which had to be skipped; ${wayOut}.`),
    ...warning(
      'short-rows',
      short,
      say`There are fewer cells than the ${layout.width} columns on ${linesPhrase(short.lines, short.count)}; the last columns are missing there.`,
    ),
  ];
}
