import { useLayoutEffect, useReducer } from 'preact/hooks';

interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  /** A hook: the value, and a new render whenever it changes. */
  use: () => Value;
}

/** One value that any component can follow. */
export function createStore<Value>(initial: Value): Store<Value> {
  const listeners = new Set<() => void>();
  let current = initial;
  return {
    get: () => current,
    set(value) {
      if (value === current) return;
      current = value;
      for (const listener of listeners) listener();
    },
    use() {
      const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
      const shown = current;
      useLayoutEffect(() => {
        listeners.add(redraw);
        // Another component's effect may have changed the value since this one was rendered.
        if (current !== shown) redraw();
        return () => void listeners.delete(redraw);
      }, []);
      return shown;
    },
  };
}
