import assert from 'node:assert/strict';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { oneDalPython, rscript, scikitLearnPython } from '../scripts/peers.js';
import { settingName } from '../src/core/experiment';
import type { PreparedCase } from './data';
import { measure, peerScript } from './processes';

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
  /** Seconds to predict the test rows, where the contestant reports them. */
  predict?: number;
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
  seconds: { fit: number };
}

const cli = join(import.meta.dirname, '../dist/cli.js');

export const coppice: Contestant = {
  name: 'Coppice',
  fit({ csv, target, task, features, testSize, seed, rows }, settings) {
    const options = { target, task, features, testSize, seed, ...settings, minLeaf: 1, minSplit: 2, maxDepth: 'none' };
    const flags = Object.entries(options).map(([key, value]) => `--${settingName(key)}=${value}`);
    const { output, peakBytes } = measure<TrainOutput>(
      process.execPath,
      cli,
      'train',
      csv,
      '--json',
      '--timings',
      ...flags,
    );
    assert.equal(output.rows.train, rows.train, 'Coppice and the peers must train on the same rows.');
    assert.deepEqual(output.features, features, 'Coppice and the peers must use the same columns.');
    const score = output.metrics.test[task === 'regression' ? 'r2' : 'accuracy'];
    return { fit: output.seconds.fit, score, peakBytes, version: manifest.version };
  },
};

function peer(name: string, library: string, interpreter: () => string, script: string): Contestant {
  return {
    name,
    fit({ folder, task, rows, features, seed }, settings) {
      const request = JSON.stringify({ library, folder, task, rows, columns: features.length, seed, ...settings });
      const { output, peakBytes } = measure<Omit<Fit, 'peakBytes'>>(interpreter(), peerScript(script), request);
      return { ...output, peakBytes };
    },
  };
}

export const scikitLearn = peer('scikit-learn', 'scikit-learn', scikitLearnPython, 'fit.py');
export const oneDal = peer('oneDAL', 'scikit-learn-intelex', oneDalPython, 'fit.py');
export const ranger = peer('ranger', 'ranger', rscript, 'fit.R');
