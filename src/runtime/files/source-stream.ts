import { isUtf8 } from 'node:buffer';
import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type Runner, throwIfCancelled } from '../../core/parallel';
import { sourceEncoding, utf8Converter } from '../../core/read/encoding';
import type { TextStream } from '../../core/read/sample/text-window';
import type { Source } from './source';
import { fromDisk, gunzipFailure, isGzip } from './source-text';

const PIECE_BYTES = 2 ** 20;

/** A source's bytes in pieces, with progress. */
async function* piecesOf(source: Source, runner: Runner): AsyncGenerator<Uint8Array> {
  if (source.kind !== 'file') {
    yield source.kind === 'text' ? Buffer.from(source.text) : source.bytes;
    return;
  }
  const { path } = source;
  try {
    // A pipe has no size.
    const size = statSync(path).size || Infinity;
    const file = createReadStream(path, { highWaterMark: PIECE_BYTES });
    for await (const piece of file) {
      throwIfCancelled(runner.cancelled);
      runner.onProgress?.({ label: 'Drawing a sample', share: Math.min(1, file.bytesRead / size) });
      yield piece as Buffer;
    }
  } catch (error) {
    fromDisk(path, () => {
      throw error;
    });
  }
}

async function* unpacked(stored: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  const first = await stored.next();
  if (first.done) return;
  async function* all() {
    yield first.value as Uint8Array;
    yield* stored;
  }
  try {
    // An error anywhere in the pipeline is thrown to its reader, so the callback has nothing to do.
    yield* isGzip(first.value) ? pipeline(all, createGunzip({ chunkSize: PIECE_BYTES }), () => {}) : all();
  } catch (error) {
    throw gunzipFailure(error);
  } finally {
    await stored.return(undefined);
  }
}

async function* converted(pieces: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<Uint8Array> {
  const convert = utf8Converter(encoding);
  for await (const piece of pieces) yield convert(piece, false);
  yield convert(new Uint8Array(), true);
}

/** Calls `read` with a source's text as a stream, and closes the file afterwards. */
export async function withTextStream<Result>(
  source: Source,
  encoding: string | undefined,
  runner: Runner,
  read: (stream: TextStream) => Promise<Result>,
): Promise<Result> {
  const name = sourceEncoding(source, encoding);
  const bytes = unpacked(piecesOf(source, runner));
  const pieces = name === 'utf-8' ? bytes : converted(bytes, name);
  const check: TextStream['check'] = (lines, firstLine) => {
    if (!isUtf8(lines)) utf8Converter('utf-8', firstLine)(lines, true);
  };
  try {
    return await read({ pieces, check });
  } finally {
    await pieces.return(undefined);
  }
}
