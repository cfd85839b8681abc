import type { CellFormat } from '../cells/format';
import { parseNumber } from '../cells/numbers';

/** A numeric column's codes for a missing value, each as a number if it parses as one, and otherwise as text. */
export const missingValues = ({ decimal = 'point', missingCodes = [] }: CellFormat = {}): (number | string)[] =>
  missingCodes.map((code) => [parseNumber(code)?.[decimal], Number(code)].find(Number.isFinite) ?? code);
