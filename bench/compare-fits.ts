import { formatCount } from '../src/core/numbers';
import { listOf } from '../src/core/words';
import { type Contestant, coppice, type Fit, type FitSettings, warmCoppice } from './contestants';
import { prepareCase, type PreparedCase } from './data';
import { geometricMean, markdownTable, median } from './report';
import type { SuiteOptions } from './suite';

/** Each contestant's median figures. Contestants take turns, so that a slow spell affects them all alike. */
function race(contestants: Contestant[], data: PreparedCase, settings: FitSettings, runs: number): Fit[] {
  const fits = contestants.map((): Fit[] => []);
  for (let run = 1; run <= runs; run++) {
    contestants.forEach((contestant, index) => {
      const result = contestant.fit(data, settings);
      fits[index].push(result);
      console.error(`${data.name}, run ${run} of ${runs}: ${contestant.name} ${result.fit.toFixed(3)} s`);
    });
  }
  return fits.map((own) => {
    const of = (figure: Exclude<keyof Fit, 'version'>) => median(own.map((run) => run[figure]));
    return { ...own[0], fit: of('fit'), predict: of('predict'), score: of('score'), peakBytes: of('peakBytes') };
  });
}

interface Outcome {
  title: string;
  /** Cold, then warm. */
  ours: Fit[];
  theirs: Fit[];
}

function timeTable(label: string, peers: Contestant[], outcomes: Outcome[], step: 'fit' | 'predict'): string {
  const ratios = (peer: number, cases: Outcome[]) =>
    [0, 1]
      .map((side) => geometricMean(cases.map(({ ours, theirs }) => theirs[peer][step] / ours[side][step])))
      .map((ratio) => `${ratio.toFixed(2)}x`)
      .join(', ');
  const rows = outcomes.map((outcome) => [
    outcome.title,
    ...outcome.ours.map((fit) => fit[step].toFixed(3)),
    ...outcome.theirs.map((fit, peer) => `${fit[step].toFixed(3)} (${ratios(peer, [outcome])})`),
  ]);
  rows.push(['geometric mean', '', '', ...peers.map((_, peer) => ratios(peer, outcomes))]);
  return markdownTable([label], ['cold', 'warm', ...peers.map(({ name }) => name)], rows);
}

/** Coppice's times, cold and warm, with each peer's as a multiple of both; then scores and memory. */
export function compareFits(
  peers: Contestant[],
  { cases, runs }: SuiteOptions,
  settingsFor: (data: PreparedCase) => FitSettings,
): string {
  const outcomes = cases.map(prepareCase).map((data) => {
    const settings = settingsFor(data);
    const fits = race([coppice, warmCoppice, ...peers], data, settings, runs);
    const title = data.treeShare && settings.model === 'forest' ? `${data.name}, ${settings.trees} trees` : data.name;
    const shape = `${formatCount(data.rows.train)} x ${data.features.length}, ${settings.maxFeatures}`;
    return { title, shape, ours: fits.slice(0, 2), theirs: fits.slice(2) };
  });
  const rest = outcomes.map(({ title, shape, ours: [cold], theirs }) => [
    title,
    shape,
    [cold, ...theirs].map(({ score }) => score.toFixed(4)).join(' / '),
    [cold, ...theirs].map(({ peakBytes }) => formatCount(Math.round(peakBytes / 1e6))).join(' / '),
  ]);
  return [
    timeTable('fit, s', peers, outcomes, 'fit'),
    timeTable('predicting the test rows, s', peers, outcomes, 'predict'),
    `As ${[coppice, ...peers].map(({ name }) => name).join(' / ')}:`,
    markdownTable(['case'], ['training rows x columns, features per split', 'test accuracy or R²', 'peak MB'], rest),
    'Each fit runs in a fresh process, whose peak memory is shown. The peers load a ready matrix and warm up first. ' +
      'Cold is the command, whose peak includes reading the CSV and scoring; warm is a second training in one process.',
    `Versions: ${listOf(peers.map(({ name }, peer) => `${name} ${outcomes[0].theirs[peer].version}`))}.`,
  ].join('\n\n');
}
