import type { Notice } from '../../notice';
import { findFooter, FOOTER_ROWS } from '../layout/footer';
import { layoutOf, noRows } from '../layout/layout';
import { columnKinds, rowsJudged, TOP_ROWS } from '../layout/rows';
import { edgeRows, type Grid, type GridPart } from './grid';

/** Opens a file whose column names are in a schema, as Parquet's are. It has no titles, but may have a footer. */
export function openColumns(names: string[], parts: GridPart[], notices: Notice[]): Grid {
  const width = names.length;
  if (parts.length === 0) throw noRows();
  const body = edgeRows(parts, rowsJudged(TOP_ROWS, width));
  const header = { cells: names.map((name) => name.trim()), line: 0, filled: width, afterGap: false };
  const top = { titles: [], header, units: [], body, width, kinds: columnKinds(body, width) };
  const footer = body.length > 0 ? findFooter(edgeRows(parts, -rowsJudged(FOOTER_ROWS, width)), top) : [];
  const layout = layoutOf(top, footer, ',', true, { format: 'parquet' });
  layout.notices.push(...notices);
  return { layout, parts };
}
