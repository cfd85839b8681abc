import { targetPatch } from '../settings/patches';
import { Select } from '../shared/components';
import type { ViewProps } from '../shared/view';

/** Asks for a new target when the target column has gone from the file. */
export function AnotherTarget({ targets, experiment, change }: Omit<ViewProps, 'summary'> & { targets: string[] }) {
  return (
    <Select<string | null>
      label="Predict instead"
      value={null}
      options={[{ value: null, label: 'Choose a column' }, ...targets.map((name) => ({ value: name, label: name }))]}
      onChange={(target) => target !== null && change(targetPatch(experiment, target))}
    />
  );
}
