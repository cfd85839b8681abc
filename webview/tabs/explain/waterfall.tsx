import { useState } from 'preact/hooks';
import type { Reasons } from '../../../src/core/explain/shap/reasons';
import { Chart } from '../../shared/charts/chart';
import { PartsPicker } from './parts';
import { waterfallChart } from './waterfall-chart';
import { outputWords } from './words';

export function Waterfall({ reasons }: { reasons: Reasons }) {
  const [wanted, open] = useState<string | null>(null);
  const divisible = reasons.contributions.filter(({ parts }) => parts).map(({ name }) => name);
  const opened = divisible.find((name) => name === wanted) ?? null;
  const { note } = outputWords(reasons.target, reasons.output, reasons.link);
  return (
    <>
      <PartsPicker columns={divisible.sort()} opened={opened} onOpen={open} />
      <Chart
        label="Reasons for the prediction"
        spec={(frame) => waterfallChart(reasons, frame, opened)}
        inputs={[reasons, opened]}
      />
      {note && <p class="muted">{note}</p>}
    </>
  );
}
