import type { DateOrder } from './dates';
import type { Decimal } from './numbers';

/** How a column's cells are written. Plain numbers and ISO dates need none of this. */
export interface CellFormat {
  /** Set where any cell depends on it, as is `dateOrder`. */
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
  /** The shapes of the cells that were read, other than plain numbers and ISO dates. Exports read the same ones. */
  shapes?: string[];
  /** The shapes of the cells that have digits but were read as missing, such as 6-9 among numbers. */
  strayShapes?: string[];
}

export const MOST_SHAPES = 1000;

/** A trimmed cell with every digit as a 9, which tells how it is written and not what it says: Mar-9999, $9,999.99. */
export const digitPattern = (cell: string): string => cell.replace(/\d/g, '9');

/** Whether the column's only marks are points between thousands. A loader that guesses types makes 12.5 of its 12.500. */
export const hasDottedThousands = ({ decimal, shapes = [] }: CellFormat = {}): boolean =>
  decimal === 'comma' && shapes.length > 0 && shapes.every((shape) => /^-?9+\.999$/.test(shape));
