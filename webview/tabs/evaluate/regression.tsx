import type { RegressionEvaluation } from '../../../src/core/evaluate/evaluation';
import type { RowSet } from '../../../src/core/train/run';
import { Chart } from '../../shared/charts/chart';
import { predictedChart, residualChart } from './residual-charts';
import { Button, Section } from '../../shared/components';
import { useIsSavedModel } from '../../shared/host';
import { showRows } from '../../shared/selection';
import { describeSample } from './words';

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

export function RegressionCharts({ evaluation }: { evaluation: RegressionEvaluation & { rowSet: RowSet } }) {
  const { points, rowSet } = evaluation;
  const hasData = !useIsSavedModel();
  const note = describeSample(evaluation);
  const showAll = () => showRows({ kind: 'rows', rows: points.flatMap(({ row }) => row ?? []), rowSet });
  const show = ({ row }: { row?: number }) => {
    if (row !== undefined) showRows({ kind: 'rows', rows: [row], rowSet });
  };
  return (
    <>
      <div class="columns">
        {CHARTS.map(({ title, description, draw }) => (
          <Section title={title} description={description}>
            <Chart
              label={title}
              spec={(frame) => draw(evaluation, frame)}
              inputs={[evaluation]}
              onClick={hasData ? show : undefined}
            />
          </Section>
        ))}
      </div>
      {note && <p class="muted">{note}</p>}
      {hasData && (
        <p class="evaluate-finding muted">
          Click a dot to see its row.{' '}
          <Button kind="link" onClick={showAll}>
            Step through them, largest error first
          </Button>
        </p>
      )}
    </>
  );
}
