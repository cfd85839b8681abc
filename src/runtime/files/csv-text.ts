import { stringify } from 'csv-stringify/sync';

export type Cell = string | number;

const SIGNED_NUMBER = /^[+-]\d+([.,]\d+)?$/;

/** Text that a spreadsheet would run gets an apostrophe in front; a label such as -1 is only a number, and stays. */
export const csvText = (records: Cell[][], delimiter = ','): string =>
  stringify(records, {
    delimiter,
    escape_formulas: true,
    // Some spreadsheets split at these too, which would start a cell in the middle of the text.
    quoted_match: /[,;\t\r]/,
    cast: { string: (value) => (SIGNED_NUMBER.test(value) ? { value, escape_formulas: false } : value) },
  });
