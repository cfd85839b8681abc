import { parseNumber } from '../../cells/numbers';
import type { TrainedColumn } from '../../table/trained-column';
import type { SqlSyntax } from './sql-dialects';
import { among, type Conversion, DIGITS, replaced, requireShapes, sqlShape } from './sql-text';

/** Whether the text is a number that every engine casts alike. SQLite would silently cast any other text too. */
export function isPlainNumber(text: string, syntax: SqlSyntax): string {
  const { trimStart, trimEnd } = syntax;
  const middle = trimEnd(trimStart(trimStart(text, "'+-'"), DIGITS), DIGITS);
  return (
    `SUBSTR(${trimStart(text, "'+-.'")}, 1, 1) BETWEEN '0' AND '9' AND ${text} NOT LIKE '%..%'` +
    ` AND ${among(trimStart(trimStart(middle, "'.'"), DIGITS), ['', 'e', 'e-', 'e+', 'E', 'E-', 'E+'], syntax)}`
  );
}

/** A placeholder that replaces the column's unit in a cell. */
const UNIT = '¤';

/** Numbers with the column's own unit and decimal mark, with groups of thousands, and with any sign or parentheses. */
export function dressedNumber(column: TrainedColumn, text: string, syntax: SqlSyntax): Conversion {
  const { unit = '', decimal = 'point', shapes = [] } = column.format ?? {};
  const units = [...new Set([unit, ...shapes.map((shape) => parseNumber(shape)?.unit ?? '')])]
    .filter((one) => one !== '')
    .sort((a, b) => b.length - a.length);
  const isLedger = shapes.some((shape) => /[DC][Rr]\.?$/.test(shape));
  const [debits, credits] = ['D', 'C'].map((side) => (isLedger ? ['R.', 'r.', 'R', 'r'].map((end) => side + end) : []));
  requireShapes(column, (shape) =>
    /^[-+−–()9.,'’\seE]*$/.test([...units, ...debits, ...credits].reduce((rest, one) => rest.replace(one, ''), shape)),
  );
  const [mark, group] = decimal === 'comma' ? [',', '.'] : ['.', ','];
  const [bare, digits, signs, shape, plain] = ['bare', 'digits', 'signs', 'shape', 'plain'].map(
    (part) => `${text}_${part}`,
  );
  const edges = `' +-()${UNIT}'`;
  // Indian numbers have groups of two digits before the last three, as in 12,34,567.
  const ungrouped = replaced(replaced(shape, ['g99g', 'g99g', 'g99g'], 'g', syntax), ['g999'], '', syntax);
  const misplaced = ['g%', '%g9999%', '%9999g%', `%${mark}%g%`].map((pattern) => `${shape} NOT LIKE '${pattern}'`);
  const isGrouped = [`${ungrouped} NOT LIKE '%g%'`, ...misplaced, `${digits} NOT LIKE '0${group}%'`].join(' AND ');
  const groups = [group, ' ', "'", '’'];
  const sign = `REPLACE(${signs}, '${UNIT}', '')`;
  return {
    steps: [
      {
        [bare]: replaced(
          replaced(replaced(text, units, UNIT, syntax), ['−', '–', ...debits], '-', syntax),
          credits,
          '+',
          syntax,
        ),
      },
      { [digits]: syntax.trimEnd(syntax.trimStart(bare, edges), edges) },
      {
        [signs]: `REPLACE(REPLACE(${bare}, ${digits}, ''), ' ', '')`,
        [shape]: replaced(sqlShape(digits, syntax), groups, 'g', syntax),
        [plain]: `REPLACE(${replaced(digits, groups, '', syntax)}, ',', '.')`,
      },
    ],
    value:
      `WHEN ${sign} IN ('', '+', '-', '()') AND ${signs} NOT LIKE '%${UNIT}%${UNIT}%' AND ${isGrouped}` +
      ` AND ${isPlainNumber(plain, syntax)}` +
      ` THEN CASE WHEN ${sign} IN ('-', '()') THEN -1 ELSE 1 END * CAST(${plain} AS ${syntax.doubleType})` +
      ` WHEN ${isPlainNumber(text, syntax)} THEN CAST(${text} AS ${syntax.doubleType})` +
      // Excel's accounting format writes zero as a dash beside the currency.
      ` WHEN REPLACE(${bare}, ' ', '') IN ('${UNIT}-', '-${UNIT}') THEN 0`,
  };
}
