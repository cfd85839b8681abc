import { Draws } from '../../random';
import { firstPositions } from '../../table/cells';

/** At most `size` of the positions below `count`, ascending: one drawn from each equal stretch, the same every time. */
export function spread(count: number, size: number): Uint32Array {
  if (count <= size) return firstPositions(count);
  const draws = new Draws().restart(count);
  const start = (stretch: number) => Math.floor((stretch * count) / size);
  return new Uint32Array(size).map((_, stretch) => start(stretch) + draws.below(start(stretch + 1) - start(stretch)));
}
