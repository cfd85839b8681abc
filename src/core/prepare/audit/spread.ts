import { Draws } from '../../random';
import { firstPositions } from '../../table/cells';

/** A deterministic sample of at most `size` positions below `count`, ascending: one from each equal interval. */
export function spread(count: number, size: number): Uint32Array {
  if (count <= size) return firstPositions(count);
  const draws = new Draws().restart(count);
  const start = (stretch: number) => Math.floor((stretch * count) / size);
  return new Uint32Array(size).map((_, stretch) => start(stretch) + draws.below(start(stretch + 1) - start(stretch)));
}
