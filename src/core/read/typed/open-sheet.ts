import { normalizeName } from '../../cells/spelling-key';
import { InputError } from '../../errors';
import type { Reading } from '../../experiment';
import type { Notice } from '../../notice';
import { listOf, quoted } from '../../words';
import { repeatsHeader } from '../layout/data-rows';
import { findFooter, FOOTER_ROWS } from '../layout/footer';
import { readTop } from '../layout/header';
import { layoutOf, setAside } from '../layout/layout';
import { rowsJudged, TOP_ROWS, toRows } from '../layout/rows';
import { chooseSheet, type SheetSetting } from './choose-sheet';
import type { Grid } from './grid';
import { packCells, spellCell, type TypedCell } from './typed-cells';

/** The rows all have the same length, and start at the cell A1. */
export interface Sheet {
  name: string;
  rows: TypedCell[][];
  /** A hidden sheet is read only if it is asked for by name. */
  isHidden?: boolean;
  /** Whether its workbook has formulas whose results were never stored. */
  lacksResults?: boolean;
}

export type SheetChoice = Pick<Reading, 'sheet' | 'header'> & { sheetSetting?: SheetSetting };

const isFilled = (cell: TypedCell): boolean => typeof cell === 'number' || !!cell?.trim();

/** Finds a sheet's filled rows, first filled column, header and last rows. Empty for an empty sheet. */
function survey({ name, rows, isHidden }: Sheet, header: boolean | undefined) {
  const lines = rows.flatMap((cells, index) => (cells.some(isFilled) ? index + 1 : []));
  if (lines.length === 0) return [];
  const firstColumn = lines.reduce((least, line) => Math.min(least, rows[line - 1].findIndex(isFilled)), Infinity);
  const textAt = (line: number) => rows[line - 1].slice(firstColumn).map((cell) => spellCell(cell));
  const judged = (some: number[]) => toRows({ cells: some.map(textAt), lines: some });
  const width = rows[0].length - firstColumn;
  const top = readTop(judged(lines.slice(0, rowsJudged(TOP_ROWS, width))), header, ',');
  const tail = judged(lines.slice(-rowsJudged(FOOTER_ROWS, width)));
  return [{ name, rows, isHidden, lines, firstColumn, textAt, top, tail }];
}

type Survey = ReturnType<typeof survey>[number];

/** Tells data from notes and codebooks, which have no column of numbers, dates or repeated labels. */
function holdsTable({ top: { body, kinds } }: Survey): boolean {
  const full = body.filter(({ filled }) => filled > 1);
  const repeats = (field: number) => {
    const labels = full.map(({ cells }) => cells[field]).filter(Boolean);
    return new Set(labels).size < labels.length;
  };
  const isTyped = kinds.includes('number') || kinds.includes('date');
  return (isTyped && (full.length > 0 || body.length > 2)) || kinds.some((_, field) => repeats(field));
}

function pickSheet(
  sheets: readonly Sheet[],
  { sheet, header, sheetSetting }: SheetChoice,
): [Survey, Notice[], string[]] {
  const filled = sheets.flatMap((each) => survey(each, header));
  if (filled.length === 0) throw new InputError('The workbook is empty; choose a file that has rows of data.');
  const visible = filled.filter(({ isHidden }) => !isHidden);
  const offered = [visible.filter(holdsTable), visible].find((some) => some.length > 0) ?? filled;
  const names = offered.map(({ name }) => name);
  if (sheet !== undefined) {
    const isNamed = ({ name }: Sheet) => normalizeName(name) === normalizeName(sheet);
    const named = filled.find(({ name }) => name === sheet) ?? filled.find(isNamed);
    if (named) return [named, [], [...new Set([...names, named.name])]];
    const why = sheets.some(isNamed) ? `The sheet ${quoted(sheet)} has no cells` : `There is no sheet ${quoted(sheet)}`;
    throw chooseSheet(why, names, sheetSetting);
  }
  if (visible.length === 0) throw chooseSheet('Only hidden sheets have cells', names, sheetSetting);
  if (offered.length > 1) throw chooseSheet('The workbook has several sheets of data', names, sheetSetting);
  const others = visible.filter((each) => each !== offered[0]).map(({ name }) => name);
  if (others.length === 0) return [offered[0], [], names];
  const message = `The sheet ${quoted(names[0])} was read, since no table was found in ${listOf(others.map(quoted), 'or', 5)}.`;
  const fixes = others.slice(0, 3).map((name) => ({ label: `Read ${quoted(name)}`, patch: { sheet: name } }));
  return [
    offered[0],
    [{ code: 'other-sheets', severity: 'info', column: null, message, fixes }],
    [...names, ...others],
  ];
}

const UNCALCULATED: Notice = {
  code: 'uncalculated-formulas',
  severity: 'warning',
  column: null,
  message:
    'The workbook has formulas without results, which count as missing. Open it in a spreadsheet program and save it to calculate them.',
};

/** Finds a workbook's table, on the sheet that is asked for or else on the only visible sheet that holds one. */
export function openSheet(sheets: readonly Sheet[], choice: SheetChoice): Grid {
  const [{ name, rows, lines, firstColumn, textAt, top, tail }, notices, names] = pickSheet(sheets, choice);
  if (top.body.length === 0) {
    throw new InputError(`The sheet ${quoted(name)} has no rows of data; add rows under the names or choose another.`);
  }
  const origin = { format: 'workbook', sheet: name, firstColumn, sheets: names } as const;
  const isBody = (line: number) => line >= top.body[0].line;
  const footer = findFooter(
    tail.filter(({ line }) => isBody(line)),
    top,
  );
  const layout = layoutOf(top, footer, ',', choice.header !== undefined, origin);
  const isRepeat = (line: number) =>
    spellCell(rows[line - 1][firstColumn]).trim() === layout.header[0] && repeatsHeader(textAt(line), layout);
  const body = lines.filter(isBody);
  layout.notices.push(
    ...notices,
    ...(sheets[0].lacksResults ? [UNCALCULATED] : []),
    ...setAside('repeated-header', 'the column names again', body.filter(isRepeat), origin),
  );
  const kept = body.filter((line) => !isRepeat(line));
  const columns = layout.header.map((_, field) => packCells(kept.map((line) => rows[line - 1][firstColumn + field])));
  return { layout, parts: [{ lines: Uint32Array.from(kept), columns }] };
}
