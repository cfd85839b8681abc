interface ThreadArrays<Sizes, Arrays> {
  /** Empty until the first `reserve`. */
  arrays: Arrays;
  /** What the arrays held is lost if they have to grow. */
  reserve: (needed: Sizes) => void;
}

/**
 * Working arrays that belong to this thread. They hang on one constant object and are set once because V8 then compiles
 * their addresses and lengths into the inner loops, which runs those twice as fast as arrays kept in an instance.
 * A second allocation is correct but costs the thread that code, so sizes are generous powers of two; pages that are
 * never touched take no memory.
 */
export function threadArrays<Sizes extends Record<keyof Sizes, number>, Arrays extends object>(
  least: Sizes,
  allocate: (sizes: Sizes) => Arrays,
): ThreadArrays<Sizes, Arrays> {
  // With a prototype of its own, it shares its shape with no object whose fields change.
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
