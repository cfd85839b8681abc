import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Tree } from '../../core/model/tree';
import { type Task, throwIfCancelled } from '../../core/parallel';
import { Damaged } from '../../core/model-file/damage';
import { type Packing, packTrees } from '../../core/model-file/trees/pack-trees';
import type { TreeShape } from '../../core/model-file/trees/tree-streams';
import { unpackTrees } from '../../core/model-file/trees/unpack-trees';
import { joinParts, splitParts } from './model-frame';

/** Enough nodes to make a group's dictionaries worthwhile, and few enough to share a forest out among threads. */
const GROUP_NODES = 2 ** 19;
const MOST_BYTE_STREAMS = 256;

export function inflate(bytes: Uint8Array, mostBytes: number): Buffer {
  try {
    return inflateRawSync(bytes, { maxOutputLength: Math.max(1, Math.min(mostBytes, 2 ** 31)) });
  } catch {
    throw new Damaged('a part cannot be decompressed');
  }
}

// The streams have few repeats, so Huffman coding alone compresses as well as full deflate and is many times faster. It
// also takes at least one bit per byte, which bounds how much memory a file can make the reader allocate.
const squeeze = (part: Uint8Array) =>
  part.length === 0 ? part : deflateRawSync(part, { strategy: constants.Z_HUFFMAN_ONLY });
const expand = (part: Uint8Array) => (part.length === 0 ? part : inflate(part, 8 * part.length));

export const joinStreams = (parts: Uint8Array[]): Uint8Array => joinParts(parts.map(squeeze));
export const splitStreams = (bytes: Uint8Array): Uint8Array[] => splitParts(bytes, MOST_BYTE_STREAMS).map(expand);

/** Groups depend only on the trees' sizes, so that the file is the same on any number of threads. */
export function groupTrees(trees: Tree[]): Tree[][] {
  const groups: Tree[][] = [];
  let nodes = GROUP_NODES;
  for (const tree of trees) {
    if (nodes >= GROUP_NODES) {
      groups.push([]);
      nodes = 0;
    }
    groups[groups.length - 1].push(tree);
    nodes += tree.size;
  }
  return groups;
}

export const packTask: Task<Packing & { groups: Tree[][] }, Uint8Array> = {
  name: 'pack-trees',
  start:
    ({ groups, ...packing }, cancelled) =>
    (item) => {
      throwIfCancelled(cancelled);
      return joinStreams(packTrees(groups[item], packing));
    },
};

/** Damage is returned, not thrown, since an error loses its class between threads. */
export const unpackTask: Task<{ groups: Uint8Array[]; shape: TreeShape }, Tree[] | { damage: string }> = {
  name: 'unpack-trees',
  start:
    ({ groups, shape }, cancelled) =>
    (item) => {
      throwIfCancelled(cancelled);
      try {
        return unpackTrees(splitStreams(groups[item]), shape);
      } catch (error) {
        if (error instanceof Damaged) return { damage: error.message };
        throw error;
      }
    },
};
