import { Checkbox, NumberField, Select } from '../components';
import type { ControlProps } from '../view';
import { Group } from './group';

/** Moves the decimal point without the noise of multiplying: 0.07 * 100 is 7.000000000000001. */
const scaled = (value: number, factor: number) => Number((value * factor).toPrecision(12));

export function SplitSettings({ experiment, change, hasClasses }: ControlProps & { hasClasses: boolean }) {
  return (
    <Group title="Split">
      <NumberField
        label="Test rows (%)"
        hint="The share of rows held out for testing; 0 trains on every row."
        required
        min={0}
        max={99}
        step="any"
        value={scaled(experiment.testSize, 100)}
        onChange={(percent) => change({ testSize: scaled(percent, 0.01) })}
      />
      <NumberField
        label="Seed"
        hint="Another seed draws other test rows, and another forest."
        required
        min={0}
        max={2 ** 32 - 1}
        value={experiment.seed}
        onChange={(seed) => change({ seed })}
      />
      <NumberField
        label="Folds"
        hint="The number of cross-validation folds within the training rows."
        required
        min={2}
        max={1000}
        value={experiment.folds}
        onChange={(folds) => change({ folds })}
      />
      {hasClasses && (
        <Checkbox
          label="Stratify by class"
          hint="Keep the shares of the classes equal in the training rows, test rows and folds."
          value={experiment.stratify}
          onChange={(stratify) => change({ stratify })}
        />
      )}
    </Group>
  );
}

const MISSING = [
  { value: 'keep', label: 'Keep: learn their side' },
  { value: 'impute', label: 'Fill with median or mode' },
  { value: 'drop', label: 'Drop rows (used columns)' },
  { value: 'drop-any', label: 'Drop rows (any column)' },
] as const;

export function PreparationSettings({ experiment, change }: ControlProps) {
  return (
    <Group title="Preparation">
      <Select
        label="Missing values"
        hint="Medians and modes come from the training rows only."
        value={experiment.missing}
        options={MISSING}
        onChange={(missing) => change({ missing })}
      />
      <Checkbox
        label="Centre numbers"
        hint="Subtract each number column's training mean. A tree's splits stay the same."
        value={experiment.center}
        onChange={(center) => change({ center })}
      />
      <Checkbox
        label="Scale numbers"
        hint="Divide each number column by its training standard deviation. A tree's splits stay the same."
        value={experiment.scale}
        onChange={(scale) => change({ scale })}
      />
    </Group>
  );
}
