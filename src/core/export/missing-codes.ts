import type { CellFormat } from '../cells/format';
import { parseNumber } from '../cells/numbers';

/** The missing codes of a column of numbers: each as its value, or as its text if it has none. */
export const missingValues = ({ decimal = 'point', missingCodes = [] }: CellFormat = {}): (number | string)[] =>
  missingCodes.map((code) => [parseNumber(code)?.[decimal], Number(code)].find(Number.isFinite) ?? code);
