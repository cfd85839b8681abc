import { formatCount, listOf } from '../src/core/words';
import type { Contestant, Fit, FitSettings } from './contestants';
import { prepareCase, type PreparedCase } from './data';
import { geometricMean, markdownTable, median } from './report';
import type { SuiteOptions } from './suite';

/** Each contestant's runs. They take turns, so that a slow spell of the machine does not fall on one of them. */
function race(contestants: Contestant[], data: PreparedCase, settings: FitSettings, runs: number): Fit[][] {
  const fits = contestants.map((): Fit[] => []);
  for (let run = 1; run <= runs; run++) {
    contestants.forEach((contestant, index) => {
      const result = contestant.fit(data, settings);
      fits[index].push(result);
      console.error(`${data.name}, run ${run} of ${runs}: ${contestant.name} ${result.fit.toFixed(3)} s`);
    });
  }
  return fits;
}

const medianOf = (runs: Fit[], figure: Exclude<keyof Fit, 'version'>) => median(runs.map((run) => run[figure]));

/** A table of fit times, with every contestant's as a multiple of the first one's. */
export function compareFits(
  contestants: Contestant[],
  { cases, runs }: SuiteOptions,
  settingsFor: (data: PreparedCase) => FitSettings,
): string {
  const rows: string[][] = [];
  const ratios = contestants.map((): number[] => []);
  const versions: string[] = [];
  for (const data of cases.map(prepareCase)) {
    const settings = settingsFor(data);
    const fits = race(contestants, data, settings, runs);
    const title = `${data.name}${data.treeShare && settings.model === 'forest' ? `, ${settings.trees} trees` : ''} (${formatCount(data.rows.train)} x ${data.features.length}, ${settings.maxFeatures})`;
    fits.forEach((own, index) => {
      const ratio = medianOf(own, 'fit') / medianOf(fits[0], 'fit');
      ratios[index].push(ratio);
      versions[index] = `${contestants[index].name} ${own[0].version}`;
      rows.push([
        index === 0 ? title : '',
        contestants[index].name,
        medianOf(own, 'fit').toFixed(3),
        `${ratio.toFixed(2)}x`,
        medianOf(own, 'predict').toFixed(3),
        medianOf(own, 'score').toFixed(4),
        formatCount(Math.round(medianOf(own, 'peakBytes') / 1e6)),
      ]);
    });
  }
  const means = contestants.map(({ name }, index) => `${name} ${geometricMean(ratios[index]).toFixed(2)}x`).slice(1);
  const labels = ['case (training rows x columns, features per split)', 'library'];
  return [
    markdownTable(labels, ['fit, s', 'ratio', 'predict, s', 'accuracy or R²', 'peak MB'], rows),
    `Fit time over that of ${contestants[0].name}, geometric mean: ${listOf(means)}.`,
    'Each fit runs in a fresh process, whose peak memory is shown. The peers load a ready matrix and warm up first; ' +
      'Coppice starts cold, and its peak includes reading the CSV and scoring.',
    `Versions: ${listOf(versions)}.`,
  ].join('\n\n');
}
