import { scikitLearnPython } from '../../scripts/peers.js';
import { fullyGrown, trainCoppice } from '../contestants';
import { prepareCase, type PreparedCase, treesFor } from '../data';
import { measure, peerScript } from '../processes';
import { markdownTable, median } from '../report';
import type { Suite, SuiteOptions } from '../suite';

/** Our figure, the peer's, and the peer's over ours. */
const sideBySide = (runs: number[][], digits = 2): string[] => {
  const [ours, theirs] = [0, 1].map((side) => median(runs.map((run) => run[side])));
  return [ours.toFixed(digits), theirs.toFixed(digits), `${(theirs / ours).toFixed(2)}x`];
};

function compare(data: PreparedCase, options: SuiteOptions, equal: boolean): string[] {
  const settings = {
    trees: treesFor(data, options),
    threads: options.threads,
    ...(equal && { maxFeatures: data.maxFeatures }),
  };
  const runs = Array.from({ length: options.runs }, () => {
    console.error(`${data.name}, whole process`);
    const ours = trainCoppice(data, { model: 'forest', ...settings, ...(equal && fullyGrown) });
    const request = JSON.stringify({ ...data, maxFeatures: undefined, ...settings });
    return {
      ours,
      theirs: measure<{ read: number; test: number }>(scikitLearnPython(), peerScript('process.py'), request),
    };
  });
  return [
    data.name,
    equal ? 'equal' : 'defaults',
    ...sideBySide(runs.map(({ ours, theirs }) => [ours.seconds, theirs.seconds])),
    ...sideBySide(
      runs.map(({ ours, theirs }) => [ours.score, theirs.output.test]),
      4,
    ).slice(0, 2),
    ...sideBySide(
      runs.map(({ ours, theirs }) => [ours.output.seconds.read, theirs.output.read]),
      3,
    ).slice(0, 2),
  ];
}

export const wholeProcess: Suite = (options) => {
  const rows = options.cases
    .map(prepareCase)
    .flatMap((data) => [true, false].map((equal) => compare(data, options, equal)));
  const figures = ['Coppice, s', 'scikit-learn, s', 'ratio', 'our score', 'its score', 'our reading, s', 'pandas, s'];
  return [
    `## From a CSV to a scored forest of ${options.trees} trees, whole process`,
    markdownTable(['case', 'settings'], figures, rows),
    'Both score the training and the test rows; Coppice also audits the table and scores the out-of-bag rows. ' +
      'Its defaults include the pilot.',
  ].join('\n\n');
};
