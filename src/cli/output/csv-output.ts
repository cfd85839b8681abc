import { closeSync, openSync, writeFileSync } from 'node:fs';
import { Cancelled } from '../../core/errors';
import { checkOutput, toDisk } from '../../jobs/check-output';
import { type Cell, csvText } from '../../jobs/csv-text';

export type { Cell };

/** Where a command's rows go as they are made: to a file, or else to standard output. */
export class CsvOutput {
  private file: number | undefined;
  private flags = 'wx';
  private isUnread = false;

  /** Refuses at once, before any work, but touches the file only when there are rows for it. */
  constructor(
    readonly path: string | undefined,
    readonly force: boolean,
    inputs: string[],
  ) {
    if (path === undefined) {
      process.stdout.once('error', () => (this.isUnread = true));
      return;
    }
    if (checkOutput(path, force, inputs)) this.flags = 'w';
  }

  write(records: Cell[][]): void {
    this.writeRaw(csvText(records));
  }

  /** Throws `Cancelled` once a reader such as head has closed the pipe. */
  writeRaw(content: string | Uint8Array): void {
    const { path } = this;
    if (this.isUnread) throw new Cancelled();
    if (path === undefined) process.stdout.write(content);
    else toDisk(path, () => writeFileSync((this.file ??= openSync(path, this.flags)), content));
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
  }
}
