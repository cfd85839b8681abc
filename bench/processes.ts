import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scikitLearnPython } from '../scripts/peers.js';

export const peerScript = (name: string): string => join(import.meta.dirname, 'peers', name);

/** Runs a script of peers/ beside scikit-learn, and gives what it prints. */
export function runPython(script: string, ...args: string[]): string {
  const { status, stdout } = spawnSync(scikitLearnPython(), [peerScript(script), ...args], {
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
