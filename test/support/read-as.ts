import { readAsTrained } from '../../src/runtime/files/read';

/** A source's rows as these trained columns. */
export const readAs = async (source, trained, dialect, runner) =>
  (await readAsTrained(source, trained, dialect, runner)).table;
