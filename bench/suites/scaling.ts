import { formatCount } from '../../src/core/numbers';
import { cases } from '../cases';
import { fullyGrown, trainCoppice } from '../contestants';
import { prepareCase } from '../data';
import { markdownTable, median } from '../report';
import type { Suite } from '../suite';

export const scaling: Suite = ({ runs, threads, trees }) => {
  const sizes = cases.filter(({ name }) => name === 'continuous' || name === 'million').map(prepareCase);
  const measured = sizes.map((data) => {
    const settings = { model: 'forest', trees, threads, maxFeatures: data.maxFeatures, ...fullyGrown };
    const results = Array.from({ length: runs }, () => trainCoppice(data, settings));
    return {
      rows: data.rows.train,
      fit: median(results.map(({ output }) => output.seconds.fit)),
      whole: median(results.map(({ seconds }) => seconds)),
      peak: median(results.map(({ peakBytes }) => peakBytes)),
    };
  });
  const rows = measured.map(({ rows: count, fit, whole, peak }) => [
    formatCount(count),
    fit.toFixed(2),
    `${(fit / measured[0].fit).toFixed(1)}x`,
    whole.toFixed(2),
    `${(whole / measured[0].whole).toFixed(1)}x`,
    formatCount(Math.round(peak / 1e6)),
  ]);
  const figures = ['fit, s', 'growth', 'whole process, s', 'growth', 'peak MB'];
  return `## Ten times the rows, ${trees} trees\n\n${markdownTable(['training rows x 28'], figures, rows)}`;
};
