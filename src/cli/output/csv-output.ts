import { closeSync, openSync, statSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { Cancelled, InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import { refusal, writablePlace } from '../../jobs/write-whole';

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

function toDisk<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw refusal(path, error);
  }
}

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
    const identify = (file: string) => toDisk(file, () => statSync(file, { bigint: true, throwIfNoEntry: false }));
    const existing = identify(path);
    if (existing?.isDirectory()) throw new InputError(`${quoted(path)} is a folder; give --out the name of a file.`);
    if (existing?.isFile()) {
      if (inputs.map(identify).some((input) => input?.dev === existing.dev && input.ino === existing.ino)) {
        throw new InputError(`The file ${quoted(path)} is an input of this command; choose another with --out.`);
      }
      if (!force) throw new InputError(`The file ${quoted(path)} exists; add --force to replace it.`);
    }
    if (existing) this.flags = 'w';
    else writablePlace(path);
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
