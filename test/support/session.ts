import { join } from 'node:path';
import { JobSession } from '../../src/jobs/job-session';
import { serialRunner } from './serial-runner';

export const workerScript = join(import.meta.dirname, '../../dist/worker.cjs');

export const textSource = (text) => ({ kind: 'text', text, name: 'data.csv', version: '1' });
export const fileSource = (path) => ({ kind: 'file', path, name: path, version: '1' });

/** A session on this thread alone, which needs no build. */
export const openSession = (source, options = {}) => new JobSession(source, { workerScript, threads: 1, ...options });

/** The Run of an experiment on some CSV text. */
export const trainOn = (text, experiment) => openSession(textSource(text)).run(experiment, serialRunner());

export const toCsv = (header, rows) => [header, ...rows].map((row) => row.join(',')).join('\n') + '\n';
