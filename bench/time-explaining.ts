// Grows a forest, and prints how long it takes to explain. Usage: see suites/explain.ts, which bundles this file.
import type { ExperimentInput } from '../src/core/experiment';
import { permutationImportance } from '../src/core/explain/importance/permutation';
import { shapValues } from '../src/core/explain/shap/shap';
import { newCancelFlag } from '../src/core/parallel';
import { matrixReader } from '../src/core/prepare/features/matrix';
import { JobSession } from '../src/jobs/job-session';
import { Pool } from '../src/runtime/threads/pool';

export interface ExplainingRequest {
  csv: string;
  experiment: ExperimentInput;
  threads: number;
  shapRows: number;
  workerScript: string;
}

/** All figures are in seconds, except `leaves`. */
export interface ExplainingTimes {
  leaves: number;
  shap: number;
  shapOnAllThreads: number;
  permutation: number;
}

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function time({ csv, experiment, threads, shapRows, workerScript }: ExplainingRequest): Promise<ExplainingTimes> {
  const pools = [new Pool(1, workerScript), new Pool(threads, workerScript)];
  const [oneThread, allThreads] = pools.map((pool) => pool.runner(newCancelFlag()));
  const session = new JobSession({ kind: 'file', path: csv, name: csv, version: '' }, { workerScript, threads: 1 });
  const run = await session.run(experiment, allThreads);
  const { columns, rows } = run.problem.test;
  const matrix = matrixReader(run.features, columns)(rows.subarray(0, shapRows));
  const times = {
    leaves: run.leaves,
    shap: await seconds(() => shapValues(run.model(), matrix, 'all', oneThread)),
    shapOnAllThreads: await seconds(() => shapValues(run.model(), matrix, 'all', allThreads)),
    permutation: await seconds(() => permutationImportance(run, allThreads)),
  };
  for (const pool of pools) void pool.close();
  return times;
}

void time(JSON.parse(process.argv[2])).then((times) => console.log(JSON.stringify(times)));
