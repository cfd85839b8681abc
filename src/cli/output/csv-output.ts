import { closeSync, openSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { Cancelled } from '../../core/errors';
import { checkOutput, toDisk } from './check-output';

export type Cell = string | number;

const SIGNED_NUMBER = /^[+-]\d+(\.\d+)?$/;

/** Text that a spreadsheet would run gets an apostrophe in front; a label such as -1 is only a number, and stays. */
export const csvText = (records: Cell[][]): string =>
  stringify(records, {
    escape_formulas: true,
    // Some spreadsheets split at these too, which would start a cell in the middle of the text.
    quoted_match: /[;\t]/,
    cast: { string: (value) => (SIGNED_NUMBER.test(value) ? { value, escape_formulas: false } : value) },
  });

/** Where a command's rows go as they are made: to a file, or else to standard output. */
export class CsvOutput {
  private file: number | undefined;
  private flags = 'wx';
  private isUnread = false;

  /** Refuses at once, before any work, but touches the file only when there are rows for it. */
  constructor(
    private readonly path: string | undefined,
    force: boolean,
    inputs: string[],
  ) {
    if (path === undefined) {
      process.stdout.once('error', () => (this.isUnread = true));
      return;
    }
    if (checkOutput(path, force, inputs)) this.flags = 'w';
  }

  /** Throws `Cancelled` once a reader such as head has closed the pipe. */
  write(records: Cell[][]): void {
    const { path } = this;
    if (this.isUnread) throw new Cancelled();
    if (path === undefined) process.stdout.write(csvText(records));
    else toDisk(path, () => writeFileSync((this.file ??= openSync(path, this.flags)), csvText(records)));
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
  }
}
