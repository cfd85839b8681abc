import { createHash } from 'node:crypto';
import type { Identity } from '../../core/compare/scorecard';
import { type Experiment, type ExperimentInput, experimentSchema } from '../../core/experiment';
import { parseSettings } from '../../core/parse-settings';
import type { Table } from '../../core/table/table';
import { fingerprintOf } from '../../runtime/fingerprint';
import type { Job, StepContext } from '../job';

const fingerprints = new WeakMap<Table, string>();

function wholeFingerprint(table: Table): string {
  const fingerprint = fingerprints.get(table) ?? fingerprintOf(table, table.columns) ?? '';
  fingerprints.set(table, fingerprint);
  return fingerprint;
}

/** Neither hash depends on the model or on which columns it uses. */
export async function identityOf(input: ExperimentInput, { session, runner }: StepContext): Promise<Identity> {
  const experiment = parseSettings(experimentSchema, input);
  const { table, testFile, train, test } = await session.problem(experiment, runner);
  const hash = createHash('sha256').update(test.rows.length > 0 ? test.rows : train.rows);
  // Two test files of one length have the same row numbers.
  if (testFile) hash.update(wholeFingerprint(table));
  return { data: wholeFingerprint(await session.table(experiment, runner)), rows: hash.digest('hex') };
}

/** Whether the data file or the test file has changed since `identity` was taken. It trains nothing. */
export const hasDataChanged: Job<{ experiment: Experiment; identity: Identity }, boolean> = async (
  { experiment, identity },
  context,
) => {
  if (wholeFingerprint(await context.session.table(experiment, context.runner)) !== identity.data) return true;
  return experiment.testFile !== undefined && (await identityOf(experiment, context)).rows !== identity.rows;
};
