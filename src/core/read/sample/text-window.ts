import { sharedCopy } from '../../shared-arrays';
import type { Position } from '../csv/chunks';
import { doubleQuotes, escapesQuotes } from '../csv/escapes';

const [LF, CR, BACKSLASH] = [10, 13, 92];

/** A text that may be too large to hold. */
export interface TextStream {
  /** UTF-8, cut anywhere. */
  pieces: AsyncIterator<Uint8Array>;
  /** Throws if these whole lines are not valid UTF-8. The reader calls it, since only the reader knows line numbers. */
  check: (lines: Uint8Array, firstLine: number) => void;
}

/** The part of a stream that is being read. */
export class TextWindow {
  bytes: Uint8Array = new Uint8Array();
  /** The line of the first byte. */
  line = 1;
  isLast = false;
  private escapes?: boolean;

  constructor(private readonly stream: TextStream) {}

  /** Reads on until there are more than `size` bytes. */
  async grow(size: number): Promise<void> {
    const parts = [this.bytes];
    const known = this.bytes.length;
    // A backslash stays together with the quote that it may escape.
    for (let length = known; !this.isLast && (length <= size || parts[parts.length - 1].at(-1) === BACKSLASH);) {
      const next = await this.stream.pieces.next();
      if (next.done) this.isLast = true;
      else if (next.value.length > 0) length += parts[parts.push(next.value) - 1].length;
    }
    const bytes = (this.bytes = Buffer.concat(parts));
    const lineEnd = bytes.findLastIndex((byte) => byte === LF || byte === CR);
    this.stream.check(this.isLast ? bytes : bytes.subarray(0, lineEnd + 1), this.line);
    this.escapes ??= escapesQuotes(bytes);
    if (this.escapes) doubleQuotes(bytes.subarray(known));
  }

  moveTo({ start, line }: Position): void {
    this.bytes = this.bytes.subarray(start);
    this.line = line;
  }

  shared(): Uint8Array {
    return sharedCopy(Uint8Array, this.bytes);
  }
}
