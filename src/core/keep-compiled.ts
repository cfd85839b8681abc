const emptyInstances = new Map<unknown, unknown>();

/**
 * V8 discards a class's compiled code once its last instance is collected, and recompiling the learner takes longer
 * than growing a small forest. So each thread keeps one empty instance of each `kind`, built by `make`.
 */
export function keepCompiled(kind: unknown, make: () => unknown): void {
  if (emptyInstances.has(kind)) return;
  // The key is set first, since `make` calls this function again.
  emptyInstances.set(kind, null).set(kind, make());
}
