import { createHash } from 'node:crypto';
import type { Identity } from '../core/compare/scorecard';
import type { ExperimentInput } from '../core/experiment';
import type { Table } from '../core/table/table';
import { fingerprintOf } from './fingerprint';
import type { StepContext } from './job';

const fingerprints = new WeakMap<Table, string>();

function wholeFingerprint(table: Table): string {
  const fingerprint = fingerprints.get(table) ?? fingerprintOf(table, table.columns) ?? '';
  fingerprints.set(table, fingerprint);
  return fingerprint;
}

/** Neither hash depends on the model or on which columns it uses. */
export async function identityOf(experiment: ExperimentInput, { session, runner }: StepContext): Promise<Identity> {
  const run = await session.run(experiment, runner);
  const { table, testFile, train, test } = run.problem;
  const hash = createHash('sha256').update(run.has('test') ? test.rows : train.rows);
  // Two test files of one length have the same row numbers.
  if (testFile) hash.update(wholeFingerprint(table));
  return { data: wholeFingerprint(await session.table(run.experiment, runner)), rows: hash.digest('hex') };
}
