import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { InputError } from '../../core/errors';
import { encodingName, toUtf8 } from '../../core/read/encoding';
import { checkFileSize } from '../../core/read/limits';
import { shared, sharedCopy } from '../../core/shared-arrays';
import { quoted } from '../../core/words';
import type { Source } from './source';

export function fromDisk<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new InputError(`There is no file ${quoted(path)}; check the path.`);
    if (code === 'EISDIR') throw new InputError(`${quoted(path)} is a folder; choose a CSV file.`);
    throw new InputError(
      `The file ${quoted(path)} cannot be read (${code}); check its permissions and that it is not locked.`,
    );
  }
}

/** Straight into shared memory, where every thread can parse it. */
function readShared(path: string): Uint8Array {
  const file = openSync(path, 'r');
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) return sharedCopy(Uint8Array, readFileSync(file));
    checkFileSize(stats.size);
    const bytes = shared(Uint8Array, stats.size);
    for (let filled = 0, got; filled < bytes.length; filled += got) {
      got = readSync(file, bytes, filled, bytes.length - filled, filled);
      if (got === 0) throw new InputError('The file changed while it was being read; try again.');
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}

/** A source's text as UTF-8, in memory that every thread can read. */
export function textOf(source: Source, encoding: string | undefined): Uint8Array {
  if (source.kind === 'text') return sharedCopy(Uint8Array, Buffer.from(source.text));
  const name = encodingName(encoding);
  const bytes =
    source.kind === 'file'
      ? fromDisk(source.path, () => readShared(source.path))
      : sharedCopy(Uint8Array, source.bytes);
  return name === 'utf-8' && isUtf8(bytes) ? bytes : toUtf8(bytes, name);
}
