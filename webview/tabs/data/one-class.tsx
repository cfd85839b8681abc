import { useMemo, useState } from 'preact/hooks';
import type { PointCloud } from '../../../src/core/describe/points';
import { SHAPE_COUNT } from '../../shared/charts/class-shapes';
import { Select } from '../../shared/components';

/** With more classes than shapes, some differ only in colour, so a picker shows one class at a time. */
export function useOneClass(cloud: PointCloud) {
  const [label, setLabel] = useState<string | null>(null);
  const labels = cloud.groups.length > SHAPE_COUNT ? cloud.groups.map((group) => group.label) : [];
  const picked = label === null ? -1 : labels.indexOf(label);
  const shown = useMemo(
    () => (picked < 0 ? cloud : { ...cloud, points: cloud.points.filter(({ group }) => group === picked) }),
    [cloud, picked],
  );
  const options = [{ value: null, label: 'All classes' }, ...labels.map((value) => ({ value, label: value }))];
  const picker = labels.length > 0 && (
    <div class="class-picker">
      <Select label="Points of" value={picked < 0 ? null : label} options={options} onChange={setLabel} />
    </div>
  );
  return { shown, picker };
}
