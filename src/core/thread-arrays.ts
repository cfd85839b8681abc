interface ThreadArrays<Sizes, Arrays> {
  /** Empty until the first `reserve`. */
  arrays: Arrays;
  /** Grows the arrays if needed, which discards their contents. */
  reserve: (needed: Sizes) => void;
}

/**
 * Per-thread scratch arrays. They are set once on a constant object because V8 then compiles their addresses and
 * lengths into the inner loops, which run twice as fast as with arrays kept in an instance. Reallocating is correct but
 * loses that optimisation, so sizes are generous powers of two; untouched pages take no memory.
 */
export function threadArrays<Sizes extends Record<keyof Sizes, number>, Arrays extends object>(
  least: Sizes,
  allocate: (sizes: Sizes) => Arrays,
): ThreadArrays<Sizes, Arrays> {
  // Its own prototype keeps it from sharing a hidden class with any object whose fields change.
  const arrays = Object.create({}) as Arrays;
  const names = Object.keys(least) as (keyof Sizes)[];
  const room: Record<keyof Sizes, number> = { ...least };
  let isAllocated = false;
  const reserve = (needed: Sizes) => {
    if (isAllocated && names.every((name) => needed[name] <= room[name])) return;
    for (const name of names) room[name] = Math.max(room[name], 2 ** Math.ceil(Math.log2(1.25 * needed[name])));
    // Object.assign would turn an object of many properties into a hash table, whose values are never constants.
    Object.defineProperties(arrays, Object.getOwnPropertyDescriptors(allocate(room as Sizes)));
    isAllocated = true;
  };
  return { arrays, reserve };
}
