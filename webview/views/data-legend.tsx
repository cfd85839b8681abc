import type { ComponentChildren } from 'preact';
import type { Group } from '../../src/core/describe/groups';
import { groupColor } from '../charts/data-encoding';
import { Swatch } from '../components';

export function Legend({
  target,
  groups,
  children,
}: {
  target: string;
  groups: Group[];
  children?: ComponentChildren;
}) {
  return (
    <ul class="data-legend" aria-label="Legend">
      <li class="muted">{target}:</li>
      {groups.map((group) => (
        <li>
          <Swatch color={groupColor(group)} />
          {group.label}
        </li>
      ))}
      {children}
    </ul>
  );
}
