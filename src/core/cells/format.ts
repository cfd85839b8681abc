import type { DateOrder } from './dates';
import type { Decimal } from './numbers';

/** How a column's cells are written. Plain numbers and ISO dates need none of this. */
export interface CellFormat {
  /** `decimal` and `dateOrder` are set only if some cell's value depends on them. */
  decimal?: Decimal;
  dateOrder?: DateOrder;
  /** The numbers are written as times: 14:30 is 14.5. */
  clock?: boolean;
  /** The currency, percent sign or unit on the numbers. A value is the number as written: 7% is 7. */
  unit?: string;
  /** Cells that stand for a missing value, such as -999. In a column of numbers they are compared as numbers. */
  missingCodes?: string[];
  /** Words in lower case that stood for a missing number or date, such as "not measured". */
  gapWords?: string[];
  /**
   * The `digitPattern`s of the cells that were read, except plain numbers and ISO dates. Exports accept the same ones.
   */
  shapes?: string[];
  /** The `digitPattern`s of the cells that have digits but were read as missing, such as 6-9 among numbers. */
  strayShapes?: string[];
}

export const MOST_SHAPES = 1000;

/** A trimmed cell with every digit replaced by 9, which keeps its format and hides its value: Mar-9999, $9,999.99. */
export const digitPattern = (cell: string): string => cell.replace(/\d/g, '9');

/** Whether the column's only separators are dots between thousands. Other programs would read its 12.500 as 12.5. */
export const hasDottedThousands = ({ decimal, shapes = [] }: CellFormat = {}): boolean =>
  decimal === 'comma' && shapes.length > 0 && shapes.every((shape) => /^-?9+\.999$/.test(shape));
