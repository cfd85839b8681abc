import { calibrationChart, gainsChart, precisionChart } from './class-curves';
import { rocChart } from './roc-chart';

/** The panel's picker shows `label`, and the report's caption shows `title`. */
export const CURVE_KINDS = [
  { label: 'ROC', title: 'ROC curve', draw: rocChart, reading: 'The nearer the top left, the better.' },
  {
    label: 'Precision-recall',
    title: 'Precision and recall',
    draw: precisionChart,
    reading: 'The nearer the top right, the better.',
  },
  {
    label: 'Calibration',
    title: 'Calibration',
    draw: calibrationChart,
    reading: 'On the diagonal, probabilities mean what they say.',
  },
  {
    label: 'Gains',
    title: 'Cumulative gains',
    draw: gainsChart,
    reading: 'The steeper the start, the greater the lift.',
  },
];
