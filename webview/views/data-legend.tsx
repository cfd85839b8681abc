import type { Group } from '../../src/core/describe/groups';
import type { DataPoint, PointCloud } from '../../src/core/describe/points';
import { formatCount } from '../../src/core/words';
import { groupColor } from '../charts/data-encoding';
import type { Colouring } from '../charts/scatter-chart';
import { seriesColors } from '../colors';
import { Swatch } from '../components';
import type { Key } from '../pictures/picture';

/** The legends below, for a saved picture. `colouring` is null where shapes do not tell the rows apart. */
export function savedKeys({ target, groups }: PointCloud, colouring: Colouring | null): Key[] {
  const shapes = [
    { label: '● training', color: seriesColors.train },
    { label: '▲ test', color: seriesColors.test },
  ];
  if (colouring === 'split') return shapes;
  const colours = groups.map((group) => ({ label: group.label, color: groupColor(group) }));
  return [{ label: target }, ...colours, ...(colouring ? shapes.map(({ label }) => ({ label })) : [])];
}

export function Legend({ target, groups }: { target: string; groups: Group[] }) {
  return (
    <ul class="data-legend" aria-label="Legend">
      <li class="muted">{target}:</li>
      {groups.map((group) => (
        <li>
          <Swatch color={groupColor(group)} />
          {group.label}
        </li>
      ))}
    </ul>
  );
}

export function ShapeLegend({ points, coloured }: { points: DataPoint[]; coloured: boolean }) {
  const tests = points.filter(({ test }) => test).length;
  const shape = (glyph: string, color: string) => (
    <span style={coloured ? { color } : {}} aria-hidden="true">
      {glyph}
    </span>
  );
  return (
    <ul class="data-legend" aria-label="Shapes">
      <li>
        {shape('●', seriesColors.train)} training ({formatCount(points.length - tests)})
      </li>
      <li>
        {shape('▲', seriesColors.test)} test ({formatCount(tests)})
      </li>
    </ul>
  );
}
