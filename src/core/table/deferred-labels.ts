import { labelCount } from './labels';
import type { Column, LabelColumn } from './table';

type Coded = Pick<LabelColumn, 'codes' | 'levels'>;

/** Labels that stay in the reader's blocks, since the codes and levels of short ones outweigh their text. */
export interface DeferredLabels {
  levelCount: number;
  /** Unless they are kept, the codes and levels last only until the next column of the table is coded. */
  code: (column: LabelColumn, isKept: boolean) => Coded;
}

/** Under a symbol and not enumerable, so that a copy of the column, or a message with it, has plain labels instead. */
const HELD = Symbol('held');
type Holder = { [HELD]?: DeferredLabels | Coded };

function coded(column: LabelColumn & Required<Holder>): Coded {
  const held = column[HELD];
  return 'code' in held ? (column[HELD] = held.code(column, true)) : held;
}

function heldCodes(this: LabelColumn & Required<Holder>) {
  return coded(this).codes;
}

function heldLevels(this: LabelColumn & Required<Holder>) {
  return coded(this).levels;
}

/** The column with codes and levels that are made again when they are first asked for. */
export const withDeferredLabels = ({ name, field, type, missing }: LabelColumn, held: DeferredLabels): LabelColumn =>
  Object.defineProperties(
    { name, field, type, missing },
    {
      [HELD]: { value: held, writable: true },
      codes: { get: heldCodes, enumerable: true },
      levels: { get: heldLevels, enumerable: true },
    },
  ) as LabelColumn;

function deferredOf(column: Column & Holder): DeferredLabels | null {
  const held = column[HELD];
  return held && 'code' in held ? held : null;
}

export const levelCountOf = (column: LabelColumn): number =>
  deferredOf(column)?.levelCount ?? labelCount(column.levels);

/** The column for one look, which leaves it deferred if it is. It lasts until another's labels are asked for. */
export function inPassing<Passing extends Column>(column: Passing): Passing | LabelColumn {
  const deferred = deferredOf(column);
  if (!deferred) return column;
  const { name, field, type, missing } = column as LabelColumn;
  const { codes, levels } = deferred.code(column as LabelColumn, false);
  return { name, field, type, missing, codes, levels };
}
