import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { InputError } from '../../src/core/errors';
import { formatCount } from '../../src/core/numbers';
import { SessionClient } from '../../src/jobs/remote/client';
import { publicFile } from '../data';
import { type Feature, features as featureList, type Subject } from '../feature-list';
import { cli, workerScript } from '../processes';
import { markdownTable, median } from '../report';
import type { Suite } from '../suite';

const INPUTS = [
  { file: 'course/titanic.csv', target: 'survived', columns: ['age', 'fare'] },
  { file: 'course/diamonds.csv', target: 'price', columns: ['carat', 'y'] },
];
const REFUSAL_STATUS = 2;

/** In milliseconds. `first` is the time to the first partial result, where there is one. */
type Timing = { first?: number; all: number } | 'refused' | undefined;

async function throughPanel({ job }: Feature, subject: Subject, sessions: SessionClient[]): Promise<Timing> {
  const [name, input, source] = job(subject);
  const session = source ? openSession(source) : sessions[0];
  if (source) sessions.push(session);
  const start = performance.now();
  let first: number | undefined;
  try {
    await session.run(name, input, { onPartial: () => (first ??= performance.now() - start) });
  } catch (error) {
    if (error instanceof InputError) return 'refused';
    throw error;
  }
  return { first, all: performance.now() - start };
}

function throughCommand({ command }: Feature, subject: Subject): Timing {
  if (!command) return undefined;
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [cli, ...command(subject)], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status === 0) return { all: performance.now() - start };
  if (status !== REFUSAL_STATUS) throw new Error(String(stderr));
  console.error(String(stderr).trim());
  return 'refused';
}

const openSession = (path: string) =>
  new SessionClient(workerScript, { kind: 'file', path, name: basename(path), version: '' });

/** One session does every feature in turn, as one panel would. */
async function timeFeatures(given: Omit<Subject, 'model' | 'out'>): Promise<Timing[][]> {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-'));
  const subject = { ...given, model: join(folder, 'model.coppice'), out: join(folder, 'out') };
  const sessions = [openSession(subject.csv)];
  const timings: Timing[][] = [];
  try {
    for (const feature of featureList) {
      console.error(`${basename(subject.csv)}, ${subject.experiment.model}: ${feature.name}`);
      timings.push([await throughPanel(feature, subject, sessions), throughCommand(feature, subject)]);
    }
    return timings;
  } finally {
    for (const session of sessions) session.dispose();
    rmSync(folder, { recursive: true });
  }
}

function cell(runs: Timing[]): string {
  const timed = runs.filter((run) => typeof run === 'object');
  if (timed.length === 0) return runs[0] === 'refused' ? 'refused' : '';
  const firsts = timed.flatMap(({ first }) => first ?? []);
  const figures = [firsts, timed.map(({ all }) => all)].filter((times) => times.length > 0);
  return figures.map((times) => formatCount(Math.round(median(times)))).join(' / ');
}

export const features: Suite = async ({ runs, trees }) => {
  const tables: string[] = [];
  for (const { file, target, columns } of INPUTS) {
    const byModel: Timing[][][][] = [];
    for (const experiment of [{ target, model: 'tree' } as const, { target, model: 'forest', trees } as const]) {
      const timings: Timing[][][] = [];
      while (timings.length < runs) timings.push(await timeFeatures({ csv: publicFile(file), experiment, columns }));
      byModel.push(timings);
    }
    const rows = featureList.map(({ name }, feature) => [
      name,
      ...byModel.flatMap((timings) => [0, 1].map((way) => cell(timings.map((run) => run[feature][way])))),
    ]);
    const figures = ['tree, panel', 'tree, command', 'forest, panel', 'forest, command'];
    tables.push(markdownTable([`${basename(file, '.csv')}, ${target}`], figures, rows));
  }
  return [
    `## Every feature, in milliseconds, for a tree and a forest of ${trees} trees`,
    ...tables,
    "The panel's jobs run in this order on one session, with every core, and drawing is not timed. Two figures are " +
      'the time to the first partial result and to the last. A command is a whole process, which reads and trains, ' +
      'or opens the saved model, first. A model too large for a format is refused.',
  ].join('\n\n');
};
