import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../core/errors';
import type { Runner } from '../core/parallel';
import type { TestFile } from '../core/prepare/test-file';
import { expectedOf } from '../core/table/conform';
import { matchColumns } from '../core/table/names';
import { UnfitColumn } from '../core/table/ordered-column';
import type { Column, Table } from '../core/table/table';
import { quoted } from '../core/words';
import { readTableAs } from './read-as';
import { fromDisk } from './read-content';
import type { Source } from './source';

/** The test file as the editor gave it, or else as it is on disk now. Its path is relative to the data file. */
export function testSource(data: Source, testFile: string): Source {
  const given = data.testFiles?.get(testFile);
  if (given) return given;
  const path = resolve(data.kind === 'file' ? dirname(data.path) : '', testFile);
  const { mtimeMs, ctimeMs, size } = fromDisk(path, () => statSync(path));
  return { kind: 'file', path, name: basename(path), version: `${path} ${mtimeMs} ${ctimeMs} ${size}` };
}

export async function readTestFile(
  source: Source,
  training: Table,
  encoding: string | undefined,
  runner: Runner,
): Promise<TestFile> {
  const { name } = source;
  const dialect = { encoding, header: training.headerLine !== null };
  const unfit: Column[] = [];
  for (;;) {
    const columns = training.columns.filter((column) => !unfit.includes(column));
    try {
      return { name, unfit, table: await readTableAs(source, columns.map(expectedOf), dialect, runner) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The model may not use the column: identifiers, say, that are numbers in one file and codes in the other.
      const [column] = error instanceof UnfitColumn ? matchColumns({ columns }, [error.column]) : [];
      if (!column) throw new InputError(`In the test file ${quoted(name)}: ${error.message}`);
      unfit.push(column);
    }
  }
}
