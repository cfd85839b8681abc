import { InputError } from '../../errors';
import { LINES_SHOWN } from '../../table/lines';
import { type Origin, placesPhrase } from '../../table/origin';
import { unclearSpacesNotices } from './spaces';
import type { Top } from './header';
import type { Row } from './rows';
import { type Notice } from '../../notice';
import { lineNumber, say } from '../../wording';

/** Where the table lies in its file and what its columns are called. */
export interface Layout {
  /**
   * A workbook or Parquet file has a comma here, so that numbers stored as text are read as in an ordinary CSV file.
   */
  delimiter: string;
  origin?: Origin;
  headerLine: number | null;
  /** The header's cells, trimmed, one for each field: empty where the file gives no name. */
  header: string[];
  /** A row with fewer cells than this is short. It is less than `header.length` if the header ends in a delimiter. */
  width: number;
  /** The line of the last row of data. */
  lastLine: number;
  /** The lines of rows that hold the totals of others. */
  totalLines: Set<number>;
  notices: Notice[];
}

export const noRows = (): InputError =>
  new InputError('The file has column names but no rows of data; add rows under the names or choose another file.');

export function setAside(
  code: string,
  what: string,
  lines: readonly number[],
  origin?: Origin,
  count = lines.length,
): Notice[] {
  if (count === 0) return [];
  const wording = say`Skipped ${placesPhrase(lines, count, origin)}: ${what}.`;
  return [{ code, severity: 'info', column: null, ...wording, lines: lines.slice(0, LINES_SHOWN) }];
}

/** Makes every later read of the file skip these lines. */
export function skipSubtotals(layout: Layout, lines: number[]): void {
  layout.totalLines = new Set(lines);
  layout.notices.push(...setAside('subtotal-rows', 'totals of the rows around them', lines, layout.origin));
}

function headerCells({ header, body, width }: Top): string[] {
  const cells = [...(header?.cells ?? [])];
  // NumPy writes its header as a comment.
  if (cells.length > 0) cells[0] = cells[0].replace(/^# (?=\S+$)/, '');
  // R's write.table gives its row names no heading.
  const hasRowNames =
    cells.length === width - 1 &&
    body.every((row) => row.cells.length !== width - 1) &&
    body.some((row) => row.cells[width - 1]) &&
    new Set(body.map((row) => row.cells[0])).size === body.length;
  if (header && hasRowNames) cells.unshift('');
  while (cells.length < width) cells.push('');
  return cells;
}

export function layoutOf(
  top: Top,
  footer: readonly Row[],
  delimiter: string,
  isHeaderGiven: boolean,
  origin?: Origin,
): Layout {
  const linesOf = (rows: readonly Row[]) => rows.map((row) => row.line);
  const notices = [
    ...setAside('title-rows', 'titles or comments above the table', linesOf(top.titles), origin),
    ...setAside('units-row', 'units or notes under the column names', linesOf(top.units), origin),
    ...setAside('footer-rows', 'totals or notes below the table', linesOf(footer), origin),
  ];
  if (!top.header && !isHeaderGiven) {
    const { line } = top.body[0];
    notices.push({
      code: 'no-header',
      severity: 'info',
      column: null,
      ...say`${origin ? 'Row' : 'Line'} ${lineNumber(line)} looks like data, not column names, so the columns are named by their positions.`,
      lines: [line],
      fixes: [{ label: 'Use it as the column names', patch: { header: true } }],
    });
  }
  const header = headerCells(top);
  if (header.length === 1 && !origin)
    notices.push(...unclearSpacesNotices([header[0], ...top.body.map(({ cells }) => cells[0])]));
  return {
    delimiter,
    origin,
    headerLine: top.header?.line ?? null,
    header,
    width: header.findLastIndex(Boolean) + 1 || top.body[0].cells.findLastIndex(Boolean) + 1,
    lastLine: footer.length > 0 ? footer[0].line - 1 : Infinity,
    totalLines: new Set(),
    notices,
  };
}
