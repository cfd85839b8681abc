import type { Group } from '../../../src/core/describe/groups';
import type { PointCloud } from '../../../src/core/describe/points';
import { formatCount } from '../../../src/core/numbers';
import { groupColor } from '../../shared/charts/data-encoding';
import { seriesColors } from '../../shared/colors';
import type { Key } from '../../shared/pictures/picture';
import type { Colouring } from './scatter-chart';

export const groupKeys = (groups: Group[]): Key[] =>
  groups.map((group) => ({ label: group.label, color: groupColor(group) }));

/** What the points' colours and shapes stand for, in the order of the shapes. */
export function pointLegend({ target, groups, points }: PointCloud, colouring: Colouring) {
  if (colouring === 'target') return { title: target, keys: groupKeys(groups) };
  const tests = points.filter(({ test }) => test).length;
  const keys = [
    { label: `training (${formatCount(points.length - tests)})`, color: seriesColors.train },
    { label: `test (${formatCount(tests)})`, color: seriesColors.test },
  ];
  return { title: 'Rows', keys };
}
