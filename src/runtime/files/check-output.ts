import { statSync } from 'node:fs';
import { InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import { refusal, writablePlace } from './write-whole';

function toDisk<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw refusal(path, error);
  }
}

/** Refuses an --out that cannot be written, is an input, or is a file to be replaced unasked. */
export function checkOutput(path: string, force: boolean, inputs: string[]): void {
  const identify = (file: string) => toDisk(file, () => statSync(file, { bigint: true, throwIfNoEntry: false }));
  const existing = identify(path);
  if (existing?.isDirectory()) throw new InputError(`${quoted(path)} is a folder; give --out the name of a file.`);
  if (existing?.isFile()) {
    if (inputs.map(identify).some((input) => input?.dev === existing.dev && input.ino === existing.ino)) {
      throw new InputError(`The file ${quoted(path)} is an input of this command; choose another with --out.`);
    }
    if (!force) throw new InputError(`The file ${quoted(path)} exists; add --force to replace it.`);
  }
  if (!existing) writablePlace(path);
}
