import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../src/core/errors';
import { formatCount } from '../../src/core/numbers';
import { findBoundaries } from '../../src/core/read/csv/boundaries';
import { listOf, plural, quoted } from '../../src/core/words';
import type { TrainResult } from '../../src/jobs/train/train';
import { cache, publicFile } from '../data';
import { measureCoppice } from '../processes';
import { markdownTable } from '../report';
import type { Suite } from '../suite';

interface SkillTask {
  file: string;
  target: string;
  task: TrainResult['task'];
  exclude: string[];
  skill: { sklearn: number; ranger: number; sklearnTuned: number };
}

const MARKER = 'held_out';

/** A copy with one more column, which marks the rows that the peers were scored on: every fourth. */
function markedCopy(file: string): string {
  const bytes = Buffer.from(readFileSync(publicFile(file), 'utf8').replace(/^\ufeff/, ''));
  const delimiter = bytes.subarray(0, bytes.indexOf('\n')).includes(';') ? ';' : ',';
  const { starts } = findBoundaries(bytes, delimiter, 1, true);
  const records = Array.from(starts, (start, index) => {
    const mark = index === 0 ? MARKER : index % 4 === 0 ? 'test' : 'train';
    return `${mark}${delimiter}${bytes.subarray(start, starts[index + 1])}`;
  });
  mkdirSync(cache, { recursive: true });
  const path = join(cache, `marked-${basename(file)}`);
  writeFileSync(path, records.join(''));
  return path;
}

const lossOf = (metrics: TrainResult['metrics']['test']): number =>
  (metrics && ('accuracy' in metrics ? metrics.brier : metrics.mse)) ?? NaN;

function attempt({ file, target, task, exclude, skill: peers }: SkillTask, threads: number) {
  const { output } = measureCoppice<TrainResult & { seconds: { fit: number } }>(
    'train',
    markedCopy(file),
    { target, task, model: 'forest', splitBy: 'marker', splitColumn: MARKER, threads },
    ...exclude.map((name) => `--exclude=${name}`),
  );
  const { rows, metrics, settings, seconds } = output;
  assert.equal(rows.test, Math.floor(rows.read / 4), `Every fourth row of ${file} must be tested.`);
  const own = 1 - lossOf(metrics.test) / lossOf(metrics.baseline);
  console.error(`${file}: ${own.toFixed(4)}`);
  return {
    name: basename(file, '.csv'),
    testRows: rows.test,
    choice: `${settings.maxFeatures} of ${output.features.length}, ${settings.minSplit}, ${settings.splitter}`,
    seconds: seconds.fit,
    skills: [own, peers.sklearn, peers.ranger, peers.sklearnTuned],
    gap: own - Math.max(peers.sklearn, peers.ranger),
  };
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const signed = (gap: number) => `${gap < 0 ? '' : '+'}${gap.toFixed(4)}`;

export const skill: Suite = ({ files, threads }) => {
  const tasks: SkillTask[] = JSON.parse(readFileSync(publicFile('tasks.json'), 'utf8'));
  const results = tasks.filter(({ file }) => file.includes(files)).map((task) => attempt(task, threads));
  if (results.length === 0) throw new InputError(`No task's file has ${quoted(files)} in its path; change --files.`);
  const rows = results.map(({ name, choice, testRows, seconds, skills, gap }) => [
    name,
    choice,
    formatCount(testRows),
    seconds.toFixed(2),
    ...skills.map((value) => value.toFixed(4)),
    signed(gap),
  ]);
  const means = results[0].skills.map((_, index) => mean(results.map(({ skills }) => skills[index])).toFixed(4));
  rows.push(['mean', '', '', '', ...means, signed(mean(results.map(({ gap }) => gap)))]);
  const bestPeer = mean(results.map(({ skills }) => Math.max(...skills.slice(1))));
  const behind = results.filter(({ gap, testRows }) => gap < (testRows < 100 ? -0.05 : -0.02)).map(({ name }) => name);
  return [
    `## Skill of the default forest on ${plural(results.length, 'file')}`,
    markdownTable(
      ['file', 'features per split, least rows to split, splitter'],
      ['test rows', 'fit, s', 'Coppice', 'scikit-learn', 'ranger', 'scikit-learn tuned', 'gap'],
      rows,
    ),
    "Skill is 1 - loss / the loss of predicting the training mean, by squared error or Brier score. The peers' figures " +
      'are those recorded in tasks.json. The gap is to the better of the two default peers.',
    `The best of the three peers, picked for each file, has a mean of ${bestPeer.toFixed(4)}. ` +
      `Files with a gap below -0.02 (-0.05 under 100 test rows): ${listOf(behind) || 'none'}.`,
  ].join('\n\n');
};
