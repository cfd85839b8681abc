import { type Clocked, formatFigure } from '../../../src/core/cells/clock';
import { rampColor } from '../colors';
import { Ramp } from '../components';
import type { Key } from '../pictures/picture';
import type { Range } from './range';

interface RampLegendProps extends Clocked {
  title: string;
  /** The numbers at the two ends of the colour scale. */
  range: Range;
}

/** The same legend for a saved picture. */
export const rampKeys = ({ title, clock, range: [low, high] }: RampLegendProps): Key[] => [
  { label: title },
  ...[0, 0.5, 1].map((stop) => ({ label: formatFigure({ clock }, low + stop * (high - low)), color: rampColor(stop) })),
];

export function RampLegend({ title, clock, range: [low, high] }: RampLegendProps) {
  return (
    <ul class="chart-legend" aria-label="Legend">
      <li class="muted">{title}:</li>
      <li>
        {formatFigure({ clock }, low)} <Ramp /> {formatFigure({ clock }, high)}
      </li>
    </ul>
  );
}
