import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { cache } from '../data';

/** The extension host's process, workers included. Times are in milliseconds. */
interface HostSample {
  time: number;
  cpu: number;
  bytes: number;
}

/** The process is idle once it uses less than this share of one core over this many samples. */
const IDLE = { share: 0.25, samples: 10 };

/** Packages the extension that writes the log, and gives the path of its .vsix. */
export async function packageProbe(): Promise<string> {
  const packagePath = join(cache, 'probe.vsix');
  const { log } = console;
  // vsce lists the package on standard output, which is the report's.
  console.log = console.error;
  await createVSIX({
    cwd: join(import.meta.dirname, 'probe'),
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  }).finally(() => (console.log = log));
  return packagePath;
}

export function hostSamples(workspace: string, since = 0): HostSample[] {
  const lines = readFileSync(join(workspace, '../host.log'), 'utf8').split('\n').slice(0, -1);
  return lines
    .map((line) => line.split(' ').map(Number))
    .map(([time, cpu, bytes]) => ({ time, cpu, bytes }))
    .filter(({ time }) => time >= since);
}

export const longestGap = (samples: HostSample[]): number =>
  samples.slice(1).reduce((longest, { time }, before) => Math.max(longest, time - samples[before].time), 0);

/** For each sample but the last few, whether an idle period starts there. */
export const idleSpells = (samples: HostSample[]): boolean[] =>
  samples
    .slice(IDLE.samples)
    .map((end, start) => end.cpu - samples[start].cpu <= IDLE.share * (end.time - samples[start].time));
