import { constrainedNames, CONSTRAINT_KEYS, settingLabels } from '../../src/core/setting-names';
import { Checkbox, Select } from '../shared/components';
import type { ControlProps } from '../shared/view';
import type { Columns } from './columns';

/** For each direction of constraint, a dropdown that adds a column and a checkbox that removes each chosen one. */
export function ConstraintSettings({ experiment, summary, change, columns }: ControlProps & { columns: Columns }) {
  const taken = constrainedNames(experiment);
  const free = columns.filter(
    ({ name, type }) =>
      (type === 'number' || type === 'date') && summary?.features.includes(name) && !taken.includes(name),
  );
  const canAdd = free.length > 0 && (summary?.classes.length ?? 0) <= 2;
  return (
    <>
      {CONSTRAINT_KEYS.map((key) => {
        const chosen = experiment[key] ?? [];
        const set = (names: string[]) => change({ [key]: names.length > 0 ? names : undefined });
        return (
          <>
            {canAdd && (
              <Select
                label={settingLabels[key]}
                hint="A monotonic constraint: as the column grows, the prediction (or the positive class's probability) may only move this way."
                value=""
                options={[
                  { value: '', label: 'Add a column…' },
                  ...free.map(({ name }) => ({ value: name, label: name })),
                ]}
                onChange={(name) => name && set([...chosen, name])}
              />
            )}
            {chosen.map((name) => (
              <Checkbox
                key={name}
                label={`${settingLabels[key]} ${name}`}
                value
                onChange={() => set(chosen.filter((other) => other !== name))}
              />
            ))}
          </>
        );
      })}
    </>
  );
}
