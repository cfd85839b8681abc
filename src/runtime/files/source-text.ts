import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Cancelled, InputError, recognised } from '../../core/errors';
import { MOST_BYTES_SEARCHED } from '../../core/read/csv/record-text';
import { encodingName, toUtf8 } from '../../core/read/encoding';
import { formatOf } from '../../core/read/file-format';
import { checkFileSize, MOST_BYTES, unpacksTooLarge } from '../../core/read/limits';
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

function fill<Bytes extends Uint8Array>(bytes: Bytes, file: number, start: number): Bytes {
  for (let filled = 0, got; filled < bytes.length; filled += got) {
    got = readSync(file, bytes, filled, bytes.length - filled, start + filled);
    if (got === 0) throw new InputError('The file changed while it was being read; try again.');
  }
  return bytes;
}

/** Reads a file straight into shared memory, where every thread can parse it. */
function readShared(path: string): Uint8Array {
  const file = openSync(path, 'r');
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) return sharedCopy(Uint8Array, readFileSync(file));
    checkFileSize(stats.size);
    return fill(shared(Uint8Array, stats.size), file, 0);
  } finally {
    closeSync(file);
  }
}

export const bytesOf = (source: Exclude<Source, { kind: 'text' }>): Uint8Array =>
  source.kind === 'file' ? fromDisk(source.path, () => readShared(source.path)) : sharedCopy(Uint8Array, source.bytes);

/** A source whose parts are read as they are asked for. A pipe can only be read whole. */
export function slicesOf(source: Exclude<Source, { kind: 'text' }>) {
  const stats = source.kind === 'file' ? fromDisk(source.path, () => statSync(source.path)) : null;
  if (source.kind !== 'file' || !stats?.isFile()) {
    const bytes = bytesOf(source);
    return {
      byteLength: bytes.length,
      slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
    };
  }
  const slice = (start: number, end = stats.size) => {
    const bytes = new Uint8Array(Math.min(end, stats.size) - start);
    const file = openSync(source.path, 'r');
    try {
      return fill(bytes, file, start).buffer;
    } finally {
      closeSync(file);
    }
  };
  return {
    byteLength: stats.size,
    slice: (start: number, end?: number) => fromDisk(source.path, () => slice(start, end)),
  };
}

/** Reports any unexpected error from a parser as a damaged file, with this message. */
export async function orDamaged<Result>(message: string, parse: () => Promise<Result>): Promise<Result> {
  try {
    return await parse();
  } catch (thrown) {
    const error = recognised(thrown);
    throw error instanceof InputError || error instanceof Cancelled ? error : new InputError(message);
  }
}

/** A browser may unpack a download but keep its .gz name, so the first bytes decide. */
export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

export function gunzipFailure(error: unknown): unknown {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (code === 'ERR_BUFFER_TOO_LARGE') return unpacksTooLarge(MOST_BYTES);
  return code.startsWith('Z_')
    ? new InputError('The compressed file is damaged or cut short; copy or compress it again.')
    : error;
}

function gunzipped(packed: Uint8Array): Uint8Array {
  try {
    return sharedCopy(Uint8Array, gunzipSync(packed, { maxOutputLength: MOST_BYTES - 1, chunkSize: 2 ** 20 }));
  } catch (error) {
    throw gunzipFailure(error);
  }
}

/** A source's text as UTF-8, in memory that every thread can read. */
export function textOf(source: Source, encoding: string | undefined): Uint8Array {
  if (source.kind === 'text') return sharedCopy(Uint8Array, Buffer.from(source.text));
  const name = encodingName(encoding);
  const stored = bytesOf(source);
  const bytes = isGzip(stored) ? gunzipped(stored) : stored;
  return name === 'utf-8' && isUtf8(bytes) ? bytes : toUtf8(bytes, name);
}

/** The text to search for a cell or the end of a record. Empty for a binary or very large file. */
export function textToSearch(source: Source, encoding: string | undefined): Uint8Array {
  const isLarge =
    source.kind === 'file' && fromDisk(source.path, () => statSync(source.path)).size > MOST_BYTES_SEARCHED;
  const text = isLarge || formatOf(source.name) !== 'text' ? null : textOf(source, encoding);
  return text && text.length <= MOST_BYTES_SEARCHED ? text : new Uint8Array();
}
