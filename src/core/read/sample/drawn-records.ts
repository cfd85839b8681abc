import { sharedConcat } from '../../shared-arrays';
import { checkSampleSize } from '../limits';
import { Reservoir } from './reservoir';

/** Some records' bytes, and four numbers for each: its start, its end, its line and its slot in the reservoir. */
interface Batch {
  bytes: Uint8Array;
  records: Uint32Array;
}

/** Copies the records that pass `isKept` into a new buffer, so that the old one can be freed. */
function packed({ bytes, records }: Batch, isKept: (line: number, place: number) => boolean): Batch {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const kept: number[] = [];
  const parts: Uint8Array[] = [];
  for (let at = 0, size = 0; at < records.length; at += 4) {
    if (!isKept(records[at + 2], records[at + 3])) continue;
    parts.push(text.subarray(records[at], records[at + 1]));
    kept.push(size, (size += records[at + 1] - records[at]), records[at + 2], records[at + 3]);
  }
  return { bytes: new Uint8Array(Buffer.concat(parts)), records: Uint32Array.from(kept) };
}

/** The text of a reservoir's rows, in the file's order. Rows that were replaced are removed periodically. */
export class DrawnRecords {
  readonly reservoir: Reservoir;
  /** The line of the row in each slot of the reservoir. */
  private readonly holders: number[] = [];
  private batches: Batch[] = [];
  private taken: number[] = [];
  private held = { bytes: 0, afterSweep: 0 };

  constructor(size: number, seed?: number) {
    this.reservoir = new Reservoir(size, seed);
  }

  /** Offers a row to the reservoir. Its offsets refer to the bytes of the next call to `copyFrom`. */
  offer(start: number, end: number, line: number): void {
    const place = this.reservoir.offer();
    if (place < 0) return;
    this.holders[place] = line;
    this.taken.push(start, end, line, place);
  }

  copyFrom(bytes: Uint8Array): void {
    if (this.taken.length === 0) return;
    const batch = packed({ bytes, records: Uint32Array.from(this.taken) }, this.isHeld);
    this.taken = [];
    this.batches.push(batch);
    this.held.bytes += batch.bytes.length;
    if (this.held.bytes > 1.5 * this.held.afterSweep) this.sweep();
  }

  /** The sample as one shared text, and the line of the file on which each of its records starts. */
  finish(): { text: Uint8Array; lines: Uint32Array } {
    this.sweep();
    const texts = this.batches.map(({ bytes }) => bytes);
    return { text: sharedConcat(Uint8Array, texts), lines: Uint32Array.from(this.holders).sort() };
  }

  private readonly isHeld = (line: number, place: number) => this.holders[place] === line;

  private sweep(): void {
    if (this.reservoir.seen > this.holders.length) {
      this.batches.forEach((batch, at) => (this.batches[at] = packed(batch, this.isHeld)));
      this.batches = this.batches.filter(({ records }) => records.length > 0);
    }
    const bytes = this.batches.reduce((sum, batch) => sum + batch.bytes.length, 0);
    checkSampleSize(bytes, this.holders.length);
    this.held = { bytes, afterSweep: bytes };
  }
}
