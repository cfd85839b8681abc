import assert from 'node:assert/strict';
import manifest from '../package.json' with { type: 'json' };
import { oneDalPython, rscript, scikitLearnPython } from '../scripts/peers.js';
import type { PreparedCase } from './data';
import { measure, measureCoppice, peerScript } from './processes';

/** Trees are fully grown in every library. */
export interface FitSettings {
  model: 'tree' | 'forest';
  trees: number;
  maxFeatures: number;
  threads: number;
}

export interface Fit {
  /** Seconds from data in memory to a finished model. */
  fit: number;
  /** Seconds to predict the test rows. */
  predict: number;
  /** Accuracy or R² on the test rows. */
  score: number;
  peakBytes: number;
  version: string;
}

export interface Contestant {
  name: string;
  fit(data: PreparedCase, settings: FitSettings): Fit;
}

interface TrainOutput {
  rows: { train: number };
  features: string[];
  metrics: { test: { accuracy: number; r2: number } };
  seconds: { read: number; fit: number; predict: number };
}

export const fullyGrown = { minLeaf: 1, minSplit: 2, maxDepth: 'none' };

/** Runs `coppice train` on the rows and columns that the peers get. */
export function trainCoppice({ csv, target, task, features, testSize, seed, rows }: PreparedCase, settings: object) {
  const measured = measureCoppice<TrainOutput>('train', csv, { target, task, features, testSize, seed, ...settings });
  const { output } = measured;
  assert.equal(output.rows.train, rows.train, 'Coppice and the peers must train on the same rows.');
  assert.deepEqual(output.features, features, 'Coppice and the peers must use the same columns.');
  return { ...measured, score: output.metrics.test[task === 'regression' ? 'r2' : 'accuracy'] };
}

export const coppice: Contestant = {
  name: 'Coppice',
  fit(data, settings) {
    const { output, score, peakBytes } = trainCoppice(data, { ...settings, ...fullyGrown });
    return { ...output.seconds, score, peakBytes, version: manifest.version };
  },
};

/** Runs a script of peers/ on the case's matrices. */
export function measurePeer<Output>(interpreter: string, script: string, data: PreparedCase, settings: object) {
  const { folder, task, rows, features, seed } = data;
  const request = JSON.stringify({ folder, task, rows, columns: features.length, seed, ...settings });
  return measure<Output>(interpreter, peerScript(script), request);
}

function peer(name: string, library: string, interpreter: () => string, script: string): Contestant {
  return {
    name,
    fit(data, settings) {
      const { output, peakBytes } = measurePeer<Omit<Fit, 'peakBytes'>>(interpreter(), script, data, {
        library,
        ...settings,
      });
      return { ...output, peakBytes };
    },
  };
}

export const scikitLearn = peer('scikit-learn', 'scikit-learn', scikitLearnPython, 'fit.py');
export const oneDal = peer('oneDAL', 'scikit-learn-intelex', oneDalPython, 'fit.py');
export const ranger = peer('ranger', 'ranger', rscript, 'fit.R');
