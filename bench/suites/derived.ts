import { join } from 'node:path';
import type { TrainResult } from '../../src/jobs/train/train';
import { cache, publicFile } from '../data';
import { measureCoppice, runPython } from '../processes';
import { markdownTable } from '../report';
import type { Suite } from '../suite';

const TASKS = [
  { name: 'vic_elec', signal: 'dates', target: 'Demand', flags: [] },
  { name: 'sms_spam', signal: 'text', target: 'type', flags: [] },
  { name: 'postcodes', signal: '4,000 codes', target: 'y', flags: [] },
  {
    name: 'lecture_ratings',
    signal: 'two codes',
    target: 'y',
    flags: ['--task=regression', '--type=s=category', '--type=d=category'],
  },
];

function fileOf(name: string): string {
  if (name !== 'postcodes') return publicFile(`real/${name}.csv`);
  const path = join(cache, 'postcodes.csv');
  runPython('derived.py', 'generate', path);
  return path;
}

export const derived: Suite = ({ files, threads }) => {
  const rows = TASKS.filter(({ name }) => name.includes(files)).map(({ name, signal, target, flags }) => {
    const csv = fileOf(name);
    const { output } = measureCoppice<TrainResult>('train', csv, { target, model: 'forest', threads }, ...flags);
    const { test } = output.metrics;
    const [measure, own] = test && 'accuracy' in test ? ['AUC', test.auc] : ['R²', test?.r2];
    const peer = Number(
      runPython('derived.py', name, csv, String(output.rows.test), String(output.settings.seed), String(threads)),
    );
    console.error(`${name}: ${own} beside ${peer}`);
    return [name, signal, output.split.by, measure, (own ?? NaN).toFixed(3), peer.toFixed(3)];
  });
  return [
    '## Dates, text and large categories',
    markdownTable(['file', 'signal', 'split', 'measure'], ['Coppice', 'scikit-learn'], rows),
    "Coppice's default forest gets the file as it is. scikit-learn's forest of 300 trees gets the same test rows and " +
      'ready-made features: the parts of the time, the length and 500 words, or cross-fitted target means. ' +
      'With target means its leaves have at least 20 rows.',
  ].join('\n\n');
};
