import { formatFigure, type Notated } from '../../../src/core/numbers';
import { rampColor } from '../colors';
import { Ramp } from '../components';
import type { Key } from '../pictures/picture';
import type { Range } from './range';

interface RampLegendProps extends Notated {
  title: string;
  /** The numbers at the two ends of the colour scale. */
  range: Range;
}

/** The same legend for a saved picture. */
export const rampKeys = ({ title, notation, range: [low, high] }: RampLegendProps): Key[] => [
  { label: title },
  ...[0, 0.5, 1].map((stop) => ({
    label: formatFigure({ notation }, low + stop * (high - low)),
    color: rampColor(stop),
  })),
];

export function RampLegend({ title, notation, range: [low, high] }: RampLegendProps) {
  return (
    <ul class="chart-legend" aria-label="Legend">
      <li class="muted">{title}:</li>
      <li>
        {formatFigure({ notation }, low)} <Ramp /> {formatFigure({ notation }, high)}
      </li>
    </ul>
  );
}
