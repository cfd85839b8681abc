// Trains twice in one process, as a panel does, and prints the second time as `coppice train --json --timings` would.
// Usage: node warm-fit.cjs WORKER CSV SETTINGS_AS_JSON
import type { ExperimentInput } from '../src/core/experiment';
import { JobSession } from '../src/jobs/job-session';

const [workerScript, path, settings] = process.argv.slice(2);
const { threads, ...experiment } = JSON.parse(settings) as ExperimentInput & { threads: number; seed: number };

async function main() {
  const session = new JobSession({ kind: 'file', path, name: path, version: '' }, { workerScript, threads });
  // Another seed draws another split, so the second training repeats the audit and the rank coding too.
  await session.job('train', { experiment: { ...experiment, seed: experiment.seed + 1 } });
  Object.assign(session.seconds, { fit: 0, predict: 0 });
  const result = await session.job('train', { experiment });
  console.log(JSON.stringify({ ...result, seconds: session.seconds }));
  session.close();
}

void main();
