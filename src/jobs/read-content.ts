import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../core/errors';
import { passingRoom, shared, sharedCopy } from '../core/shared-arrays';
import type { Bytes } from '../core/table/chunks';
import { encodingName, fileChanged } from '../core/table/encoding';
import { doubleEscapedQuotes, escapesWithBackslash } from '../core/table/escapes';
import { addToHeap, bytesOfHeap, heapFor } from '../core/table/heap';
import { checkFileSize, MOST_BYTES } from '../core/table/limits';
import { quoted } from '../core/words';
import { findUtf16Pieces, readAsUtf8, type Utf16Pieces } from './read-utf16';
import type { Source } from './source';

/** A source in a form that any thread can read a range of, and in which line ends and quotes are single bytes. */
export interface Content {
  /** A path, or shared bytes. */
  store: string | Uint8Array;
  size: number;
  encoding: string;
  /** Set where the store is UTF-16. Reads, the size and the encoding are then those of its text as UTF-8. */
  utf16?: Utf16Pieces;
  /** Whether the file writes a quote inside a cell as `\"`. Reads give `""` in its place. */
  hasEscapes?: boolean;
}

const PIPE_STEP_BYTES = 2 ** 16;
const ESCAPES = { searchedBytes: 2 ** 24, stepBytes: 2 ** 17, judgedBytes: 2 ** 14 };

export function fromDisk<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new InputError(`There is no file ${quoted(path)}; check the path.`);
    if (code === 'EISDIR') throw new InputError(`${quoted(path)} is a folder; choose a CSV file.`);
    throw new InputError(
      `The file ${quoted(path)} cannot be read (${code}); check its permissions and that it is not locked.`,
    );
  }
}

export const fileSizeOf = ({ size, utf16 }: Content): number => utf16?.fileStarts.at(-1) ?? size;

export const heldBytesOf = ({ store }: Content): number => (typeof store === 'string' ? 0 : store.length);

function readFromFile(path: string, start: number, bytes: Uint8Array): number {
  const file = openSync(path, 'r');
  try {
    let filled = 0;
    for (let got = 1; got > 0 && filled < bytes.length; filled += got) {
      got = readSync(file, bytes, filled, bytes.length - filled, start + filled);
    }
    return filled;
  } finally {
    closeSync(file);
  }
}

const utf16Room = passingRoom();

/** Fills the bytes as far as the content reaches, and counts them. */
function readRange(content: Content, start: number, bytes: Uint8Array): number {
  const { store, utf16 } = content;
  if (utf16) {
    const file = bytesIn({ store, encoding: utf16.encoding, size: fileSizeOf(content) }, utf16Room);
    return readAsUtf8(file, utf16, start, bytes);
  }
  if (typeof store !== 'string') {
    const range = store.subarray(start, start + bytes.length);
    bytes.set(range);
    return range.length;
  }
  return fromDisk(store, () => readFromFile(store, start, bytes));
}

const bytesIn = (content: Content, roomFor: (length: number) => Uint8Array): Bytes => ({
  size: content.size,
  read(start, end) {
    const bytes = roomFor(Math.min(end, content.size) - start);
    if (readRange(content, start, bytes) < bytes.length) throw fileChanged();
    return content.hasEscapes ? doubleEscapedQuotes(bytes) : bytes;
  },
});

export const bytesOf = (content: Content): Bytes => bytesIn(content, (length) => new Uint8Array(length));

const readingRoom = passingRoom();

/** Each read lasts only until this thread's next. */
export const passingBytesOf = (content: Content): Bytes => bytesIn(content, readingRoom);

function sharedText(text: string): Content {
  const store = shared(Uint8Array, Buffer.byteLength(text));
  Buffer.from(store.buffer, 0, store.length).write(text);
  return { store, size: store.length, encoding: 'utf-8' };
}

/** A pipe can be read only once, so its bytes are held. `readFileSync` would hold them twice, and take any amount. */
function drain(path: string): Uint8Array {
  const heap = heapFor(MOST_BYTES, 0);
  const step = new Uint8Array(PIPE_STEP_BYTES);
  const pipe = openSync(path, 'r');
  try {
    for (let got = 1; got > 0 && heap.used[0] < MOST_BYTES;) {
      got = readSync(pipe, step);
      addToHeap(heap, [step.subarray(0, got)]);
    }
    return bytesOfHeap(heap);
  } finally {
    closeSync(pipe);
  }
}

function storeOf(source: Source & { kind: 'file' | 'bytes' }): Omit<Content, 'encoding'> {
  if (source.kind === 'file') {
    const { path } = source;
    const stats = fromDisk(path, () => statSync(path));
    if (stats.isFile()) return { store: path, size: stats.size };
    const store = fromDisk(path, () => drain(path));
    return { store, size: store.length };
  }
  return { store: sharedCopy(Uint8Array, source.bytes), size: source.bytes.length };
}

/** Judges by the whole lines around the first `\"`. */
function hasEscapes(content: Content): boolean {
  const { size, read } = passingBytesOf(content);
  const bufferOf = (start: number, end: number) => {
    const bytes = read(start, end);
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  };
  for (let from = 0; from < Math.min(size, ESCAPES.searchedBytes); from += ESCAPES.stepBytes) {
    const at = bufferOf(from, from + ESCAPES.stepBytes + 1).indexOf('\\"');
    if (at < 0) continue;
    const [start, end] = [Math.max(0, from + at - ESCAPES.judgedBytes), from + at + ESCAPES.judgedBytes];
    const lines = new TextDecoder().decode(read(start, end)).split(/[\r\n]/);
    return escapesWithBackslash(lines.slice(start > 0 ? 1 : 0, end < size ? -1 : undefined));
  }
  return false;
}

export function openContent(source: Source, encoding: string | undefined): Content {
  const content = asciiCompatible(source, encoding);
  return { ...content, hasEscapes: hasEscapes(content) };
}

function asciiCompatible(source: Source, encoding: string | undefined): Content {
  if (source.kind === 'text') return sharedText(source.text);
  const content = { encoding: encodingName(encoding), ...storeOf(source) };
  checkFileSize(content.size);
  if (!content.encoding.startsWith('utf-16')) return content;
  const utf16 = findUtf16Pieces(passingBytesOf(content), content.encoding);
  return { store: content.store, size: utf16.starts[utf16.starts.length - 1], encoding: 'utf-8', utf16 };
}
