import type { Span } from '../../../src/core/explain/regions/plane';
import type { Patch } from '../../../src/core/explain/regions/regions';

/** Patches with the same key form one area: a class, a leaf, or a band of values. */
export type AreaKey = (patch: Patch, index: number) => number;

/** The stretches of edge along which two different areas touch. */
export function borders(patches: Patch[], keyOf: AreaKey): Pick<Patch, 'x' | 'y'>[] {
  const keyed = patches.map((patch, index) => ({ ...patch, key: keyOf(patch, index) }));
  const cutting = (across: 'x' | 'y', along: 'x' | 'y') => {
    const starting = new Map<number, typeof keyed>(keyed.map((patch) => [patch[across][0], []]));
    for (const patch of keyed) starting.get(patch[across][0])?.push(patch);
    return keyed.flatMap((patch) => {
      const edge = patch[across][1];
      return (starting.get(edge) ?? []).flatMap((next) => {
        const shared: Span = [Math.max(patch[along][0], next[along][0]), Math.min(patch[along][1], next[along][1])];
        if (next.key === patch.key || shared[0] >= shared[1]) return [];
        const flat: Span = [edge, edge];
        return across === 'x' ? { x: flat, y: shared } : { x: shared, y: flat };
      });
    });
  };
  return [...cutting('x', 'y'), ...cutting('y', 'x')];
}
