import { type Block, pieceOf } from './block';
import type { PackedColumn } from './column-values';

/** Where the numbers that were made from spellings lie: the nth such piece runs from bounds[n] to bounds[n + 1]. */
export interface Repacked {
  buffer: SharedArrayBuffer;
  bounds: Uint32Array;
}

/** A column's numbers where the reader left them. A copy would double them, and a view of each piece outweigh it. */
export class NumbersInBlocks implements PackedColumn {
  constructor(
    private readonly blocks: readonly Block[],
    private readonly field: number,
    private readonly repacked: Repacked | null,
    readonly rowCount: number,
    readonly fitsSingle: boolean,
  ) {}

  *parts(): Generator<Uint8Array, void> {
    const { repacked } = this;
    let at = 0;
    for (const block of this.blocks) {
      const piece = pieceOf(block, this.field);
      if (piece.kind === 'numbers') yield piece.packed;
      else if (repacked) {
        const { buffer, bounds } = repacked;
        yield new Uint8Array(buffer, bounds[at], bounds[at + 1] - bounds[at++]);
      }
    }
  }
}
