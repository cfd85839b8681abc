import { type Block, pieceOf } from './block';
import type { PackedColumn } from './column-values';
import { addToHeap, type Heap } from './heap';

const size = new DataView(new ArrayBuffer(Uint32Array.BYTES_PER_ELEMENT));
const sizeBytes = new Uint8Array(size.buffer);

/** A column's numbers where the reader left them. A copy would double them, and a view of each piece outweigh it. */
export class NumbersInBlocks implements PackedColumn {
  fitsSingle = true;
  /** The numbers that were made from spellings lie in the heap from here on, each piece's after their size. */
  private readonly start: number;

  constructor(
    private readonly blocks: readonly Block[],
    private readonly field: number,
    private readonly heap: Heap,
    readonly rowCount: number,
  ) {
    this.start = heap.used[0];
  }

  /** Takes the numbers of the next piece of spellings. Nothing else may add to the heap in between. */
  addRepacked(packed: Uint8Array): void {
    size.setUint32(0, packed.length);
    addToHeap(this.heap, [sizeBytes, packed]);
  }

  *parts(): Generator<Uint8Array, void> {
    const { buffer } = this.heap;
    let at = this.start;
    for (const block of this.blocks) {
      const piece = pieceOf(block, this.field);
      if (piece.kind === 'numbers') yield piece.packed;
      else {
        const length = new DataView(buffer, at, size.byteLength).getUint32(0);
        yield new Uint8Array(buffer, at + size.byteLength, length);
        at += size.byteLength + length;
      }
    }
  }
}
