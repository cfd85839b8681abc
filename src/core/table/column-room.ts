import { type Block, bytesOfBlocks, spellingCountOf, sumOverBlocks } from './block';
import { type ColumnPlan, isOrderedPlan } from './column-plan';
import { INDEX_SHARE, type Keeps } from './label-coder';
import { MOST_PACKED_BYTES } from './packed-numbers';

/** What the objects around a column's arrays take. */
const OBJECT_BYTES = 300;
const WORD = Uint32Array.BYTES_PER_ELEMENT;

/** Decides which columns are built while the file is read. The others stay in the blocks until they are used. */
export class ColumnRoom {
  readonly unpacksNumbers: boolean;
  /** Of the label columns that are yet to be built. */
  spellingCount = 0;
  private left: number;
  /** The largest deferred column: each is built once in passing, in the same space. */
  private passingBytes = 0;

  /** `bytes` is for the blocks and the columns together. */
  constructor(
    bytes: number,
    blocks: readonly Block[],
    plans: readonly ColumnPlan[],
    private readonly rowCount: number,
  ) {
    const indexBytes = Math.min(INDEX_SHARE * sumOverBlocks(blocks, ({ text }) => text.length), 2 * WORD * rowCount);
    this.left = bytes - indexBytes - bytesOfBlocks(blocks);
    let unpackedBytes = 0;
    for (const plan of plans) {
      if (isOrderedPlan(plan)) unpackedBytes += Float64Array.BYTES_PER_ELEMENT * rowCount + OBJECT_BYTES;
      for (const block of blocks) {
        const count = spellingCountOf(block, plan.field);
        if (!isOrderedPlan(plan)) this.spellingCount += count;
        else if (count > 0) this.left -= MOST_PACKED_BYTES * block.rowCount;
      }
    }
    // Labels come first, since a deferred column of them is built twice.
    this.unpacksNumbers = unpackedBytes <= this.left / 3;
    if (this.unpacksNumbers) this.left -= unpackedBytes;
  }

  get spareBytes(): number {
    return this.left - this.passingBytes;
  }

  /** Asked of each column of labels in turn. */
  readonly keepsLabels: Keeps = (bytes, spellingCount) => {
    this.spellingCount -= spellingCount;
    const laterBytes =
      this.spellingCount > 0 ? WORD * (this.rowCount + Math.min(this.rowCount, this.spellingCount)) : 0;
    const reserved = Math.max(this.passingBytes, laterBytes);
    const isKept = reserved === 0 || bytes + OBJECT_BYTES + reserved <= this.left;
    if (isKept) this.left -= bytes + OBJECT_BYTES;
    else this.passingBytes = Math.max(this.passingBytes, bytes);
    return isKept;
  };
}
