import { MOST_SHAPES, shapeOf } from '../cells/format';
import { InputError } from '../errors';
import type { Reading } from '../experiment';
import type { Notice } from '../notice';
import { passingRoom } from '../shared-arrays';
import { listOf, plural, quoted } from '../words';
import { pieceOf, spellingsOf, type Block, type NumberPiece, type SpellingPiece } from './block';
import { readClock } from '../cells/clock';
import type { ColumnPlan } from './column-plan';
import { unpack, withPackedValues } from './column-values';
import { readDate, readDateOrDigits } from '../cells/dates';
import type { Heap } from './heap';
import { isMissingSpelling } from '../cells/missing';
import { readNumber } from '../cells/number-shapes';
import { NumbersInBlocks } from './numbers-in-blocks';
import { columnFix } from './overrides';
import { MOST_PACKED_BYTES, NumberPacker } from './packed-numbers';
import { lineOf } from './row-lines';
import { LINES_SHOWN, linesPhrase } from './rows';
import type { Slabs } from './slabs';
import type { OrderedColumn } from './table';

/** Cells that are neither readable nor a usual spelling of missing. */
interface Strays {
  count: number;
  lines: number[];
  cells: Set<string>;
}

type Packed = Pick<NumberPiece, 'packed' | 'gaps' | 'fitsSingle'>;

const roomFor = passingRoom();

/** A piece of spellings as numbers, given the value of each spelling. They last until the next piece. */
function packSpelled({ codes }: SpellingPiece, values: Float64Array): Packed {
  const room = roomFor(MOST_PACKED_BYTES * codes.length);
  const packer = new NumberPacker(room);
  for (let row = 0; row < codes.length; row++) packer.add(values[codes[row]]);
  return { packed: room.subarray(0, packer.at), gaps: packer.gaps, fitsSingle: packer.fitsSingle };
}

/** The value of each spelling of a piece, NaN where it has none. */
function valuesOf(piece: SpellingPiece, block: Block, plan: ColumnPlan, strays: Strays): Float64Array {
  const cells = spellingsOf(piece);
  const dateOf = plan.isTypeGiven ? readDateOrDigits : readDate;
  const numberOf = plan.format?.clock ? readClock : (cell: string) => readNumber(cell)?.[plan.decimal];
  const values = Float64Array.from(
    cells.map((cell) => (plan.type === 'date' ? dateOf(cell)?.[plan.dateOrder] : numberOf(cell)) ?? NaN),
  );
  const isStray = cells.map((cell, code) => Number.isNaN(values[code]) && !isMissingSpelling(cell));
  cells.forEach((cell, code) => {
    if (
      !/\d/.test(cell) ||
      (/^-?\d+([.,]\d+)?$/.test(cell) && !cell.includes(plan.decimal === 'point' ? ',' : '.') && plan.type === 'number')
    )
      return;
    const shapes = ((plan.format ??= {})[Number.isNaN(values[code]) ? 'strayShapes' : 'shapes'] ??= []);
    if (shapes.length < MOST_SHAPES && !shapes.includes(shapeOf(cell))) shapes.push(shapeOf(cell));
    const unit = plan.type === 'number' && readNumber(cell)?.unit;
    if (unit) plan.format.unit = unit;
  });
  if (!isStray.includes(true)) return values;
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

/** Where the numbers of a table go. */
export interface NumberStore {
  /** For those that are made from spellings. */
  heap: Heap;
  slabs: Slabs;
  unpacks: boolean;
}

export function buildOrderedColumn(
  blocks: readonly Block[],
  rowCount: number,
  plan: ColumnPlan,
  reading: Reading,
  { heap, slabs, unpacks }: NumberStore,
): { column: OrderedColumn; notices: Notice[] } {
  const { name, field } = plan;
  const strays: Strays = { count: 0, lines: [], cells: new Set() };
  const packed = new NumbersInBlocks(blocks, field, heap, rowCount);
  let missing = 0;
  for (const block of blocks) {
    const piece = pieceOf(block, field);
    const part = piece.kind === 'numbers' ? piece : packSpelled(piece, valuesOf(piece, block, plan, strays));
    if (piece.kind === 'spellings') packed.addRepacked(part.packed);
    packed.fitsSingle &&= part.fitsSingle;
    missing += part.gaps;
  }
  if (plan.isTypeGiven && missing === rowCount && strays.count > 0) throw nothingFits(plan);
  const column = {
    name,
    field,
    type: plan.type === 'date' ? plan.type : ('number' as const),
    missing,
    format: plan.format,
  };
  return {
    // A spread would give each of thousands of columns a hidden class of its own.
    column: unpacks ? Object.assign(column, { values: unpack(packed, slabs.take) }) : withPackedValues(column, packed),
    notices: strays.count > 0 ? [strayNotice(plan, strays, reading)] : [],
  };
}
