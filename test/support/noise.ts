import { createHash } from 'node:crypto';

/** CSV text in which nothing predicts "y", so that every tree grows to its full size. */
export function noise(rows) {
  const row = (_, index) => {
    const bytes = createHash('sha256').update(String(index)).digest();
    return [0, 2, 4, 6].map((at) => bytes.readUInt16LE(at) / 8).join(',');
  };
  return ['a,b,c,y', ...Array.from({ length: rows }, row), ''].join('\n');
}

/** With every setting given, no pilot runs first. On 4,000 rows of noise, each thousand trees take seconds. */
export const forestOf = (trees) => ({ target: 'y', model: 'forest', trees, minLeaf: 1, minSplit: 2, maxFeatures: 2 });
