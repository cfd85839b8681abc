import { Cancelled } from '../../core/errors';
import { checkCsvName, checkOutput } from '../../runtime/files/check-output';
import { type Cell, csvText } from '../../runtime/files/csv-text';
import { removeDrafts, type Write, writingWhole } from '../../runtime/files/write-whole';
import { isOutputUnread, writeTo } from './streams';

export type { Cell };

/** Where a command's rows go as they are made: to a file, or else to standard output. */
export class CsvOutput {
  /** Checks the path at once, before any work is done. */
  constructor(
    readonly path: string | undefined,
    readonly force: boolean,
    private readonly inputs: string[],
  ) {
    if (path === undefined) return;
    checkCsvName(path);
    checkOutput(path, force, inputs);
    // Writing can take hours, and Ctrl+C should not leave an unfinished file behind.
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.once(signal, () => {
        removeDrafts();
        process.kill(process.pid, signal);
      });
    }
  }

  /** The file appears only once `fill` has written every record. */
  writing<Result>(fill: (write: (records: Cell[][]) => void) => Promise<Result>): Promise<Result> {
    const { path } = this;
    const fillWith = (write: Write) => fill((records) => write(csvText(records)));
    if (path === undefined) return fillWith((text) => this.writeRaw(text));
    return writingWhole(path, async (write) => {
      const result = await fillWith(write);
      // Another program may have created the file meanwhile.
      checkOutput(path, this.force, this.inputs);
      return result;
    });
  }

  /** Writes to standard output. Throws `Cancelled` once a reader such as head has closed the pipe. */
  writeRaw(content: string | Uint8Array): void {
    if (isOutputUnread()) throw new Cancelled();
    writeTo(process.stdout, content);
  }
}
