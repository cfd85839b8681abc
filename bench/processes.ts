import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scikitLearnPython } from '../scripts/peers.js';
import { settingName } from '../src/core/setting-names';

export const peerScript = (name: string): string => join(import.meta.dirname, 'peers', name);

/** Runs a script of peers/ beside scikit-learn, and gives what it prints. */
export function runPython(script: string, ...args: string[]): string {
  const { status, stdout } = spawnSync(scikitLearnPython(), [peerScript(script), ...args], {
    cwd: peerScript('.'),
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: '1' },
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) throw new Error(`${script} failed; its reasons are above.`);
  return stdout;
}

/** `seconds` and `peakBytes` are those of the whole process. */
export interface Measured<Output> {
  output: Output;
  seconds: number;
  peakBytes: number;
}

/** Runs a command that prints JSON, in a fresh process. */
export const measure = <Output>(...command: string[]): Measured<Output> =>
  JSON.parse(runPython('measure.py', ...command));

export const cli = join(import.meta.dirname, '../dist/cli.js');
export const workerScript = join(import.meta.dirname, '../dist/worker.cjs');

export const flagsOf = (settings: object): string[] =>
  Object.entries(settings).map(([key, value]) => `--${settingName(key)}=${value}`);

/** Runs the built command with these settings as flags. */
export function measureCoppice<Output>(command: string, csv: string, settings: object, ...more: string[]) {
  return measure<Output>(process.execPath, cli, command, csv, '--json', '--timings', ...flagsOf(settings), ...more);
}
