import assert from 'node:assert/strict';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { boostingPython, oneDalPython, rscript, scikitLearnPython } from '../scripts/peers.js';
import { cache, type PreparedCase } from './data';
import { measure, measureCoppice, type Measured, peerScript, workerScript } from './processes';

/** Trees are fully grown in every library. */
export interface FitSettings {
  model: 'tree' | 'forest' | 'boosted';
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

type Trainer = (csv: string, settings: object) => Measured<TrainOutput>;

const byCommand: Trainer = (csv, settings) => measureCoppice('train', csv, settings);

const bySecondTraining: Trainer = (csv, settings) => {
  // Bundled as the product is, since the learner's speed depends on that.
  const outfile = join(cache, 'warm-fit.cjs');
  const entryPoints = [join(import.meta.dirname, 'warm-fit.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', minifySyntax: true });
  return measure(process.execPath, outfile, workerScript, csv, JSON.stringify(settings));
};

/** Trains on the rows and columns that the peers get. */
export function trainCoppice(data: PreparedCase, settings: object, train = byCommand) {
  const { csv, target, task, features, testSize, seed, rows } = data;
  const measured = train(csv, { target, task, features, splitBy: 'random', testSize, seed, ...settings });
  const { output } = measured;
  assert.equal(output.rows.train, rows.train, 'Coppice and the peers must train on the same rows.');
  assert.deepEqual(output.features, features, 'Coppice and the peers must use the same columns.');
  return { ...measured, score: output.metrics.test[task === 'regression' ? 'r2' : 'accuracy'] };
}

const ours = (name: string, train: Trainer): Contestant => ({
  name,
  fit(data, settings) {
    const { output, score, peakBytes } = trainCoppice(data, { ...fullyGrown, ...settings }, train);
    return { ...output.seconds, score, peakBytes, version: manifest.version };
  },
});

export const coppice = ours('Coppice', byCommand);
export const warmCoppice = ours('Coppice, warm', bySecondTraining);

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
export const lightGbm = peer('LightGBM', 'lightgbm', boostingPython, 'fit.py');
export const xgboost = peer('XGBoost', 'xgboost', boostingPython, 'fit.py');
