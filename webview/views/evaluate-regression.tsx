import type { RegressionEvaluation } from '../../src/core/evaluate/evaluation';
import { Chart } from '../charts/chart';
import { predictedChart, residualChart } from '../charts/residual-charts';
import { Section } from '../components';
import { describeSample } from './evaluate-words';

const CHARTS = [
  {
    title: 'Predicted against actual',
    description: 'Each dot is a row; the nearer it is to the dashed line, the better its prediction.',
    draw: predictedChart,
  },
  {
    title: 'Residuals',
    description: 'Rows above the dashed line are predicted too low, and rows below it too high.',
    draw: residualChart,
  },
];

export function RegressionCharts({ evaluation }: { evaluation: RegressionEvaluation }) {
  const note = describeSample(evaluation);
  return (
    <>
      <div class="columns">
        {CHARTS.map(({ title, description, draw }) => (
          <Section title={title} description={description}>
            <Chart label={title} spec={(frame) => draw(evaluation, frame)} inputs={[evaluation]} />
          </Section>
        ))}
      </div>
      {note && <p class="muted">{note}</p>}
    </>
  );
}
