import { Cancelled } from './errors';
import { type Runner, throwIfCancelled } from './parallel';

/** Keeps the latest few results of some work, and lets jobs that want the same result share the wait for it. */
export class Memo<Value> {
  private readonly entries = new Map<string, Promise<Value>>();

  constructor(private readonly capacity: number) {}

  /** `key` is anything that JSON can spell. A new result leaves `room` results in all. */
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

/** A memo for each owner, such as a run, which goes when its owner does. */
export function memoPer<Owner extends object, Value>(capacity: number): (owner: Owner) => Memo<Value> {
  const memos = new WeakMap<Owner, Memo<Value>>();
  return (owner) => {
    const memo = memos.get(owner) ?? new Memo<Value>(capacity);
    memos.set(owner, memo);
    return memo;
  };
}

/** Works something out once for each owner, which must not change afterwards. */
export function oncePer<Owner extends object, Value>(compute: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, compute(owner));
    return values.get(owner) as Value;
  };
}
