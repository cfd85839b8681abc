import { statSync } from 'node:fs';
import { InputError } from '../../core/errors';
import { formatOf } from '../../core/read/file-format';
import { quotedPath } from '../../core/words';
import { refusal, writablePlace } from './write-whole';
import { either, say } from '../../core/wording';

function toDisk<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw refusal(path, error);
  }
}

/** Rejects an --out that cannot be written, is one of the inputs, or exists without `force`. */
export function checkOutput(path: string, force: boolean, inputs: string[]): void {
  const identify = (file: string) => toDisk(file, () => statSync(file, { bigint: true, throwIfNoEntry: false }));
  const existing = identify(path);
  if (existing?.isDirectory())
    throw new InputError(
      say`${quotedPath(path)} is a folder; give${either({ terminal: ' --out', editor: '' })} the name of a file.`,
    );
  if (existing?.isFile()) {
    if (inputs.map(identify).some((input) => input?.dev === existing.dev && input.ino === existing.ino)) {
      throw new InputError(
        say`The file ${quotedPath(path)} is an input of this command; choose another${either({ terminal: ' with --out', editor: '' })}.`,
      );
    }
    if (!force)
      throw new InputError(
        say`The file ${quotedPath(path)} exists; ${either({ terminal: 'add --force to replace it', editor: 'choose another name' })}.`,
      );
  }
  if (!existing) writablePlace(path);
}

/** No program would open a CSV file under the name of another format. */
export function checkCsvName(path: string): void {
  if (formatOf(path) === 'text') return;
  throw new InputError(`The rows are written as CSV, which ${quotedPath(path)} does not suit; end the name in .csv.`);
}
