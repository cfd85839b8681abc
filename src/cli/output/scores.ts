import { formatMetric, metricInfo, type MetricName, type Metrics, metricsFor } from '../../core/evaluate/metrics';
import { formatCount, quoted } from '../../core/words';
import type { TrainResult } from '../../jobs/train';
import { type Line, table } from './terminal';

const valueOf = (metrics: Partial<Record<MetricName, number | null>>, name: MetricName) => metrics[name];

function found(metrics: Metrics): string {
  if (!('found' in metrics) || metrics.found === null || metrics.positives === null) return '';
  return `${formatCount(metrics.found)} of ${formatCount(metrics.positives)}`;
}

/** Every measure on each set of rows, beside the baseline. */
export function scoreTable({ task, positive, metrics }: TrainResult): Line[] {
  const { train, outOfBag, test, baseline } = metrics;
  const sets = Object.entries({ training: train, 'out of bag': outOfBag, test, baseline }).filter(
    (set): set is [string, Metrics] => set[1] !== null,
  );
  const row = (label: string, cell: (scores: Metrics) => string) => [label, ...sets.map(([, scores]) => cell(scores))];
  const rows = metricsFor(task)
    .filter((name) => name in train)
    .map((name) => row(metricInfo[name].label, (scores) => formatMetric(name, valueOf(scores, name) ?? null)));
  if (positive !== null) rows.push(row(`Finds ${quoted(positive)}`, found));
  return table(`l${'r'.repeat(sets.length)}`, ['', ...sets.map(([title]) => title)], rows);
}
