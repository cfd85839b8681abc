import { InputError } from '../errors';
import type { Notice } from '../notice';
import { setAside, type Layout } from './layout';
import { LINES_SHOWN, linesPhrase, type Records } from './rows';

type Oddity = 'short' | 'long' | 'comment' | 'header';

/** Records that are not ordinary rows: how many of each kind, and the lines of the first few. */
export type OddRows = Partial<Record<Oddity, { count: number; lines: number[] }>>;

const isFilled = (cell: string): boolean => cell.trim() !== '';

/** A quick test that most rows pass: the right length, and a first cell that is neither blank nor its column's name. */
function isPlainlyData(cells: string[], { header, width }: Layout): boolean {
  if (cells.length !== header.length || cells.length < width) return false;
  const first = cells[0].trim();
  return first !== '' && first !== header[0];
}

function oddityOf(cells: string[], { header, headerLine, width }: Layout): Oddity | null {
  if (cells.length !== width && /^\s*#/.test(cells[0]) && 2 * cells.length <= width) return 'comment';
  if (cells.length < width) return 'short';
  if (cells.length > header.length && cells.slice(header.length).some(isFilled)) return 'long';
  const isHeader = headerLine !== null && width > 1 && header.every((name, at) => name === (cells[at] ?? '').trim());
  return isHeader && header.some((name) => Number.isNaN(Number(name))) ? 'header' : null;
}

/** The records that are rows of the table, each with a cell for every column. */
export function dataRows(records: Records, layout: Layout): { rows: Records; odd: OddRows } {
  const endsLater = records.lines[records.lines.length - 1] <= layout.lastLine;
  if (endsLater && records.cells.every((cells) => isPlainlyData(cells, layout))) return { rows: records, odd: {} };
  const rows: Records = { cells: [], lines: [] };
  const odd: OddRows = {};
  records.cells.forEach((cells, index) => {
    const line = records.lines[index];
    if (line > layout.lastLine || !cells.some(isFilled)) return;
    const oddity = oddityOf(cells, layout);
    if (oddity) {
      const seen = (odd[oddity] ??= { count: 0, lines: [] });
      if (seen.count++ < LINES_SHOWN) seen.lines.push(line);
      if (oddity !== 'short') return;
    }
    while (cells.length < layout.header.length) cells.push('');
    rows.cells.push(cells);
    rows.lines.push(line);
  });
  return { rows, odd };
}

/** Past this share, rows with too many cells are no slip, and leaving them out would change what is learned. */
const MOST_LONG_SHARE = 0.1;

export function oddRowNotices(parts: readonly OddRows[], rowCount: number, layout: Layout): Notice[] {
  const total = (oddity: Oddity) => ({
    count: parts.reduce((sum, part) => sum + (part[oddity]?.count ?? 0), 0),
    lines: parts.flatMap((part) => part[oddity]?.lines ?? []).slice(0, LINES_SHOWN),
  });
  const [short, long, comment, header] = [total('short'), total('long'), total('comment'), total('header')];
  const tooMany = `There are more cells than the ${layout.width} columns on ${linesPhrase(long.lines, long.count)}`;
  const wayOut = 'put quotes around cells that contain the delimiter';
  if (long.count > Math.max(Math.min(2, rowCount), MOST_LONG_SHARE * rowCount)) {
    throw new InputError(`${tooMany}; ${wayOut}, or name the right one with --delimiter.`);
  }
  const warning = (code: string, { count, lines }: typeof short, message: string): Notice[] =>
    count === 0 ? [] : [{ code, severity: 'warning', column: null, message, lines }];
  return [
    ...setAside('comment-rows', 'comments among the rows', comment.lines, comment.count),
    ...setAside('repeated-header', 'the column names again', header.lines, header.count),
    ...warning('long-rows', long, `${tooMany}, which had to be set aside; ${wayOut}.`),
    ...warning(
      'short-rows',
      short,
      `There are fewer cells than the ${layout.width} columns on ${linesPhrase(short.lines, short.count)}; ` +
        'the last columns are missing there.',
    ),
  ];
}
