import type { Reasons } from '../../../src/core/explain/shap/reasons';
import { Chart } from '../../shared/charts/chart';
import { waterfallChart } from './waterfall-chart';

export function Waterfall({ reasons }: { reasons: Reasons }) {
  return (
    <Chart label="Reasons for the prediction" spec={(frame) => waterfallChart(reasons, frame)} inputs={[reasons]} />
  );
}
