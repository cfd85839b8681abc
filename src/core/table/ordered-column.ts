import { InputError } from '../errors';
import type { Reading } from '../experiment';
import type { Notice } from '../notice';
import { shared } from '../shared-arrays';
import { listOf, plural, quoted } from '../words';
import { countGaps, lineOf, pieceOf, spellingsOf, type Block, type NumberPiece, type SpellingPiece } from './block';
import type { ColumnPlan } from './column-plan';
import { readDate, readDateOrDigits } from './dates';
import { isMissingSpelling } from './missing';
import { readNumber } from './numbers';
import { columnFix } from './overrides';
import { LINES_SHOWN, linesPhrase } from './rows';
import type { OrderedColumn } from './table';

/** Cells that are neither readable nor a usual spelling of missing. */
interface Strays {
  count: number;
  lines: number[];
  cells: Set<string>;
}

function fitsFloat32({ stored, scale, gap }: NumberPiece): boolean {
  if (scale === 1 && stored.BYTES_PER_ELEMENT <= 2) return true;
  for (let row = 0; row < stored.length; row++) {
    const value = stored[row] / scale;
    if (stored[row] !== gap && Math.fround(value) !== value && !Number.isNaN(value)) return false;
  }
  return true;
}

/** Writes a piece's numbers from `at` on, and returns how many are missing. */
function copyNumbers(piece: NumberPiece, values: OrderedColumn['values'], at: number): number {
  const { stored, scale, gap } = piece;
  const gaps = countGaps(piece);
  if (scale === 1 && gaps === 0) values.set(stored, at);
  else for (let row = 0; row < stored.length; row++) values[at + row] = stored[row] === gap ? NaN : stored[row] / scale;
  return gaps;
}

/** Likewise for spellings, given the value of each. Adding zero turns -0 into 0, so equal values have equal bits. */
function copySpelled(
  { codes }: SpellingPiece,
  read: Float64Array,
  values: OrderedColumn['values'],
  at: number,
): number {
  let gaps = 0;
  for (let row = 0; row < codes.length; row++) if (Number.isNaN((values[at + row] = read[codes[row]] + 0))) gaps++;
  return gaps;
}

/** The value of each spelling of a piece, NaN where it has none. */
function valuesOf(piece: SpellingPiece, block: Block, plan: ColumnPlan, strays: Strays): Float64Array {
  const cells = spellingsOf(piece);
  const dateOf = plan.isTypeGiven ? readDateOrDigits : readDate;
  const values = Float64Array.from(
    cells.map(
      (cell) => (plan.type === 'date' ? dateOf(cell)?.[plan.dateOrder] : readNumber(cell)?.[plan.decimal]) ?? NaN,
    ),
  );
  const isStray = cells.map((cell, code) => Number.isNaN(values[code]) && !isMissingSpelling(cell));
  piece.codes.forEach((code, row) => {
    if (!isStray[code] || strays.count++ >= LINES_SHOWN) return;
    strays.lines.push(lineOf(block, row));
    strays.cells.add(cells[code]);
  });
  return values;
}

function strayNotice({ name, type }: ColumnPlan, { count, lines, cells }: Strays, reading: Reading): Notice {
  const examples = listOf([...cells].slice(0, 5).map(quoted));
  const what = count === 1 ? `is not a ${type}` : `are not ${type}s`;
  return {
    code: 'stray-values',
    severity: 'warning',
    column: name,
    message:
      `${quoted(name)} has ${plural(count, 'cell')} that ${what}, treated as missing: ` +
      `${examples} on ${linesPhrase(lines, count)}.`,
    lines,
    fixes: [columnFix(reading, name, 'Read it as a category', { type: 'category' })],
  };
}

/** No cell of a column fits the type that it was given. */
export class UnfitColumn extends InputError {
  constructor(
    readonly column: string,
    message: string,
  ) {
    super(message);
  }
}

function nothingFits({ name, type }: ColumnPlan): InputError {
  const example = type === 'number' ? '12.5' : '2024-03-31';
  return new UnfitColumn(
    name,
    `The column ${quoted(name)} has no ${type} such as ${example}, so it cannot be read as ${type}s; ` +
      `choose another type.`,
  );
}

export function buildOrderedColumn(
  blocks: readonly Block[],
  rowCount: number,
  plan: ColumnPlan,
  reading: Reading,
): { column: OrderedColumn; notices: Notice[] } {
  const strays: Strays = { count: 0, lines: [], cells: new Set() };
  const pieces = blocks.map((block) => pieceOf(block, plan.field));
  const mayBeNarrow = pieces.every((piece) => piece.kind === 'spellings' || fitsFloat32(piece));
  let values = mayBeNarrow ? shared(Float32Array, rowCount) : shared(Float64Array, rowCount);
  let at = 0;
  let missing = 0;
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind === 'numbers') {
      missing += copyNumbers(piece, values, at);
      at += piece.stored.length;
      continue;
    }
    const read = valuesOf(piece, blocks[index], plan, strays);
    if (values instanceof Float32Array && !read.every((value) => Object.is(Math.fround(value), value))) {
      const wide = shared(Float64Array, rowCount);
      wide.set(values.subarray(0, at));
      values = wide;
    }
    missing += copySpelled(piece, read, values, at);
    at += piece.codes.length;
  }
  if (plan.isTypeGiven && missing === rowCount && strays.count > 0) throw nothingFits(plan);
  return {
    column: {
      name: plan.name,
      field: plan.field,
      type: plan.type === 'date' ? 'date' : 'number',
      missing,
      values,
      format: plan.format,
    },
    notices: strays.count > 0 ? [strayNotice(plan, strays, reading)] : [],
  };
}
