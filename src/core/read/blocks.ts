import type { Runner } from '../parallel';
import type { Piece } from './infer/pieces';
import type { OddRows } from './layout/data-rows';
import type { Layout } from './layout/layout';

/** Consecutive rows, with a piece for each column. */
export interface Block {
  lines: Uint32Array;
  pieces: Piece[];
  odd: OddRows;
}

/** For each field: whether its cells are kept as text, and which cells stand for missing. */
export interface FieldRules {
  isSpelled: Uint8Array;
  missingCodes: (readonly string[] | undefined)[];
}

/** A file of any format whose table has been found. */
export interface BlockSource {
  layout: Layout;
  /** Set if the blocks hold a sample: the records skipped in the whole file, and its number of rows. */
  sampled?: { odd: OddRows[]; rowCount: number };
  /** The line on which each block starts. */
  firstLines: number[];
  /** These blocks, without the rows that the layout skips. */
  read: (indexes: number[], rules: FieldRules, runner: Runner) => Block[] | Promise<Block[]>;
}
