import { readNumber } from '../../cells/number-shapes';
import { cellKind, type CellKind, columnKinds, commonest, fitOf, isRule, type Row } from './rows';

/** The first rows of a file, divided into titles, header, units and data. */
export interface Top {
  titles: Row[];
  header: Row | null;
  units: Row[];
  /** The rows of data among them. */
  body: Row[];
  /** The usual number of cells in a row of data. */
  width: number;
  kinds: CellKind[];
}

const isComment = (row: Row): boolean => /^(#|\/\/)/.test(row.cells[0]);
const isTyped = (kind: CellKind): boolean => kind === 'number' || kind === 'date';

/** How many of a row's words come again in the same column of other rows. */
const recurring = (row: Row, others: readonly Row[]): number =>
  row.cells.filter((cell, field) => cellKind(cell) === 'word' && others.some(({ cells }) => cells[field] === cell))
    .length;

/** Numbers that name columns: years or wavelengths at even steps, or the 0, 1, 2 that pandas writes. */
function isSeries(row: Row): boolean {
  const numbers = row.cells.filter((cell) => /^\d+$/.test(cell)).map(Number);
  const areYears = numbers.every((value) => value >= 1900 && value <= 2100);
  if (numbers.length < (areYears ? 2 : 3) || numbers.length < row.cells.length / 2) return false;
  const step = numbers[1] - numbers[0];
  return step > 0 && numbers.every((value, index) => value === numbers[0] + index * step);
}

/**
 * Whether a row's numbers are column names, such as unevenly spaced years or wavelengths: sorted, and unlike the values
 * below them. The row's words must not recur below either.
 */
function headsNumbers(row: Row, below: readonly Row[]): boolean {
  const fields = row.cells.flatMap((cell, field) => (/^\d+(\.\d+)?$/.test(cell) ? [field] : []));
  const numbers = fields.map((field) => Number(row.cells[field]));
  const areYears = fields.every((field) => /^(19|20)\d\d$/.test(row.cells[field]));
  const steps = new Set(numbers.slice(1).map((value, index) => Math.sign(value - numbers[index])));
  if (fields.length < (areYears ? 1 : 3) || steps.size > 1 || steps.has(0) || recurring(row, below) > 0) return false;
  const [least, most] = areYears ? [1500, 2200] : [Math.min(...numbers) / 10, Math.max(...numbers) * 10];
  const under = below.flatMap(({ cells }) => fields.map((field) => readNumber(cells[field] ?? '')));
  const values = under.flatMap((number) => (number ? [number.point || number.comma || 0] : []));
  const alike = values.filter((value) => value >= least && value <= most);
  return values.length > 1 && alike.length <= (areYears ? values.length / 4 : 0);
}

/** Prefers the fullest row. Ties go to one that is not a comment, then one after an empty line, then the first. */
function likeliestHeader(rows: readonly Row[], width: number): Row | undefined {
  const rank = (row: Row) =>
    4 * (row.filled > width + 1 ? 0 : Math.min(row.filled, width)) + (isComment(row) ? 0 : 2) + Number(row.afterGap);
  return rows.toSorted((a, b) => rank(b) - rank(a))[0];
}

function findHeader(rows: Row[], width: number, kinds: CellKind[], wanted: boolean | undefined): [Row, boolean] {
  const spansTable = (row: Row) =>
    row.cells.length >= width - 1 && (2 * row.filled > width || (row.filled === 1 && width === 2 && !row.cells[0]));
  const clearHeader = rows.find((row) => {
    const { fits, misfits } = fitOf(row, kinds);
    return spansTable(row) && fits === 0 && 2 * misfits > kinds.filter(isTyped).length;
  });
  const firstData = rows.findIndex((row) => {
    // "Exported: 2024-01-01" may suit the columns by chance.
    if (clearHeader && row.line < clearHeader.line && (row.filled < clearHeader.filled || row.cells[0].endsWith(':')))
      return false;
    const { fits, misfits } = fitOf(row, kinds);
    return fits > 0 && misfits === 0 && 2 * row.cells.length > width && !(isComment(row) && row.filled < width);
  });
  if (firstData < 0) {
    const spanning = rows.filter(spansTable);
    const isCandidate = (each: Row) =>
      (!isComment(each) || each.cells.length === width) && !(each.cells[0].endsWith(':') && each.filled < width);
    const row = spanning.find(isCandidate) ?? spanning[0] ?? rows[0];
    const others = rows.filter((other) => other.line > row.line && other.cells.join() !== row.cells.join());
    return [row, wanted ?? 2 * recurring(row, others) <= row.filled];
  }
  const above = rows.slice(0, firstData);
  const spanning = above.filter(spansTable);
  const wordy = spanning.filter((row) => fitOf(row, kinds).fits === 0);
  // A header may leave most names blank or be short, but one cell alone is a title.
  const partial = above.filter((row) => row.filled > 1 && !isComment(row) && fitOf(row, kinds).fits === 0);
  const header = likeliestHeader(wordy, width) ?? spanning[0] ?? likeliestHeader(partial, width);
  const [row, ...others] = rows.slice(firstData);
  const namesColumns = (isSeries(row) && !others.some(isSeries)) || headsNumbers(row, others);
  if (header && !(namesColumns && header.filled < row.filled && row.afterGap)) {
    const { fits, misfits } = fitOf(header, kinds);
    const isData = (fits > misfits || misfits === 0) && recurring(header, rows.slice(firstData)) > 0;
    return [header, wanted ?? !isData];
  }
  return [row, wanted ?? namesColumns];
}

/** Russian forms have a row 1, 2, 3… under the header. Only a column of words or dates shows that it is not data. */
function numbersColumns({ cells }: Row, below: readonly Row[], kinds: CellKind[]): boolean {
  const holdsNoNumbers = (kind: CellKind, field: number) =>
    kind !== 'missing' && below.every((other) => cellKind(other.cells[field]) !== 'number');
  const numbers = cells.slice(0, cells.findLastIndex(Boolean) + 1);
  return (
    numbers.length > 2 &&
    below.length > 2 &&
    numbers.every((cell, field) => cell === String(field + 1)) &&
    kinds.slice(0, numbers.length).some(holdsNoNumbers)
  );
}

function isUnits(row: Row, below: readonly Row[], kinds: CellKind[]): boolean {
  if (numbersColumns(row, below, kinds)) return true;
  if (isRule(row.cells) || row.cells.every((cell) => /^(:?[-=–—]+:?|\[-\])?$/.test(cell))) return true;
  const { fits, misfits } = fitOf(row, kinds);
  if (fits > 0 || misfits === 0 || recurring(row, below) > 0) return false;
  return misfits > 1 || row.cells.every((cell, field) => isTyped(kinds[field]) || /^(\W*|[([].*|units?)$/i.test(cell));
}

/**
 * Whether this is one variable from R's write.table: a single name, which is not a title, over row names and values.
 */
function namesOneVariable([first, ...below]: readonly Row[], delimiter: string): boolean {
  if (first.cells.length > 1 || isComment(first) || below.length === 0 || below[0].afterGap) return false;
  const isCounted = below.length > 1 && below.every(({ cells }, row) => cells[0] === String(row + 1));
  const hasRowNames =
    isCounted || (delimiter === ' ' && new Set(below.map(({ cells }) => cells[0])).size === below.length);
  return (
    hasRowNames &&
    (delimiter === ' ' || !first.cells[0].includes(' ')) &&
    below.every(({ cells }) => cells.length === 2)
  );
}

/** Tells titles, the header and units from data. `wanted` is the user's choice of whether there is a header. */
export function readTop(rows: Row[], wanted: boolean | undefined, delimiter: string): Top {
  const plain = rows.filter((row) => !isComment(row));
  const widths = (plain.length > 1 ? plain : rows).map((row) => row.cells.length);
  const width = commonest(widths.filter((count) => count > 1)) || 1;
  const full = rows.filter((row) => row.cells.length === width);
  // The later rows are the surest to be data.
  const kinds = columnKinds(full.slice(Math.min(Math.floor(full.length / 2), 20)).slice(0, 24), width);
  const [first, isHeader] =
    wanted !== false && namesOneVariable(rows, delimiter) ? [rows[0], true] : findHeader(rows, width, kinds, wanted);
  const at = rows.indexOf(first);
  const body = rows.slice(isHeader ? at + 1 : at);
  const units: Row[] = [];
  while (isHeader && units.length < 2 && body.length > 1 && isUnits(body[0], body.slice(1), kinds)) {
    units.push(...body.splice(0, 1));
  }
  return { titles: rows.slice(0, at), header: isHeader ? first : null, units, body, width, kinds };
}
