import { Cancelled } from './errors';
import { type Runner, throwIfCancelled } from './parallel';

/** A small LRU cache of async results. Jobs that ask for the same key share one computation. */
export class Memo<Value> {
  private readonly entries = new Map<string, Promise<Value>>();

  constructor(private readonly capacity: number) {}

  /** `key` is any JSON value. Adding a result evicts the oldest, so that at most `room` remain. */
  async get(key: unknown, runner: Runner, compute: () => Value | Promise<Value>, room = this.capacity): Promise<Value> {
    const name = JSON.stringify(key);
    for (;;) {
      throwIfCancelled(runner.cancelled);
      const entry = this.entries.get(name) ?? Promise.resolve().then(compute);
      const isNew = !this.entries.delete(name);
      this.entries.set(name, entry);
      if (isNew) for (const old of [...this.entries.keys()].slice(0, -room)) this.entries.delete(old);
      try {
        return await entry;
      } catch (error) {
        if (this.entries.get(name) === entry) this.entries.delete(name);
        // If only the job that began the work was cancelled, this one takes it over.
        if (!(error instanceof Cancelled)) throw error;
      }
    }
  }

  has(key: unknown): boolean {
    return this.entries.has(JSON.stringify(key));
  }

  clear(): void {
    this.entries.clear();
  }
}

/** Gives each owner, such as a run, its own memo, which is garbage-collected with the owner. */
export function memoPer<Owner extends object, Value>(capacity: number): (owner: Owner) => Memo<Value> {
  const memos = new WeakMap<Owner, Memo<Value>>();
  return (owner) => {
    const memo = memos.get(owner) ?? new Memo<Value>(capacity);
    memos.set(owner, memo);
    return memo;
  };
}

/** Caches `compute` for each owner. The owner must not change afterwards. */
export function oncePer<Owner extends object, Value>(compute: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, compute(owner));
    return values.get(owner) as Value;
  };
}
