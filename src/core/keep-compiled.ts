const emptyInstances = new Map<unknown, unknown>();

/**
 * V8 throws away the code that it compiled for a class once the last instance is collected, and compiling the learner
 * again takes longer than a small forest. So each thread keeps one instance of a kind, which `make` builds on no data.
 */
export function keepCompiled(kind: unknown, make: () => unknown): void {
  if (emptyInstances.has(kind)) return;
  // Marked first, since making one asks for it again.
  emptyInstances.set(kind, null).set(kind, make());
}
