import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { InputError, WrongEncoding } from '../../core/errors';
import type { Reading } from '../../core/experiment';
import { NoticedError } from '../../core/notice';
import type { Runner } from '../../core/parallel';
import type { TestFile } from '../../core/prepare/test-file';
import type { Table } from '../../core/table/table';
import { trainedColumn } from '../../core/table/trained-column';
import { quoted } from '../../core/words';
import { readAsTrained } from './read';
import type { Source } from './source';
import { fromDisk } from './source-text';
import { say } from '../../core/wording';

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
  reading: Pick<Reading, 'encoding' | 'sheet'>,
  runner: Runner,
): Promise<TestFile> {
  const { name } = source;
  const dialect = { ...reading, header: training.headerLine !== null, sheetSetting: 'testSheet' as const };
  try {
    const { table } = await readAsTrained(source, training.columns.map(trainedColumn), dialect, runner);
    return { name, table };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error instanceof WrongEncoding) throw new WrongEncoding({ ...error.misfit, testFile: name });
    const wording = say`In the test file ${quoted(name)}: ${error}`;
    throw error instanceof NoticedError ? new NoticedError(wording, error.notices) : new InputError(wording);
  }
}
