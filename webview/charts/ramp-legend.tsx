import { formatNumber } from '../../src/core/words';
import { rampColor } from '../colors';
import { Ramp } from '../components';
import type { Key } from '../pictures/picture';
import type { Range } from './range';

interface RampLegendProps {
  title: string;
  /** The numbers at the two ends of the colour scale. */
  range: Range;
}

/** The same legend for a saved picture. */
export const rampKeys = ({ title, range: [low, high] }: RampLegendProps): Key[] => [
  { label: title },
  ...[0, 0.5, 1].map((stop) => ({ label: formatNumber(low + stop * (high - low)), color: rampColor(stop) })),
];

export function RampLegend({ title, range: [low, high] }: RampLegendProps) {
  return (
    <ul class="chart-legend" aria-label="Legend">
      <li class="muted">{title}:</li>
      <li>
        {formatNumber(low)} <Ramp /> {formatNumber(high)}
      </li>
    </ul>
  );
}
