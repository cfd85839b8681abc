import type { Group } from '../../../src/core/describe/groups';
import { groupColor, MOST_LANES } from '../../shared/charts/data-encoding';
import { seriesColors } from '../../shared/colors';

/** The groups that one row of a histogram counts. */
export interface Lane {
  label: string;
  color: string;
  members: number[];
}

/** A lane for each group; where they are too many, one for the picked group and one for all the others. */
export function lanesOf(groups: Group[], picked: number): Lane[] {
  const own = groups.map((group, index) => ({ label: group.label, color: groupColor(group), members: [index] }));
  if (groups.length <= MOST_LANES) return own;
  const members = [...groups.keys()].filter((index) => index !== picked);
  return [own[picked], { label: 'all the others', color: seriesColors.baseline, members }];
}
