import { useEffect, useState } from 'preact/hooks';
import type { Experiment } from '../../src/core/experiment';
import { formatOf } from '../../src/core/read/file-format';
import { Button, Checkbox, NumberField, Select, TextField } from '../shared/components';
import { pickTestFile } from '../shared/host';
import type { ControlProps } from '../shared/view';
import type { Columns } from './columns';
import { SettingsGroup } from './group';
import { AUTOMATIC_SPLIT, weightPatch } from './patches';
import { settingLabels } from '../../src/core/setting-names';

/** Moves the decimal point without the noise of multiplying: 0.07 * 100 is 7.000000000000001. */
const scaled = (value: number, factor: number) => Number((value * factor).toPrecision(12));

const SPLITS = [
  { value: 'auto', label: 'Automatic' },
  { value: 'random', label: 'Random rows' },
  { value: 'group', label: 'Whole groups' },
  { value: 'time', label: 'The latest rows' },
  { value: 'marker', label: 'Rows marked in a column' },
  { value: 'file', label: 'A separate file' },
] as const;

type Rule = (typeof SPLITS)[number]['value'];
type SplitProps = ControlProps & { columns: Columns };

function SplitRule({ experiment, change, columns }: SplitProps) {
  // A split rule is not valid until it has a column or a file, so it is kept here until then.
  const [waiting, setWaiting] = useState<Rule | null>(null);
  const { testFile } = experiment;
  const applied: Rule = testFile === undefined ? experiment.splitBy : 'file';
  useEffect(() => setWaiting(null), [testFile]);
  const splitBy = waiting ?? applied;
  const suitable = columns
    .filter(
      ({ name, type }) => name !== experiment.target && (splitBy !== 'time' || type === 'date' || type === 'number'),
    )
    .map(({ name }) => ({ value: name, label: name }));
  const apply = (patch: Partial<Experiment>) => {
    setWaiting(null);
    change({ ...patch, testFile: undefined, testEncoding: undefined, testSheet: undefined });
  };
  return (
    <>
      <Select
        label={settingLabels.splitBy}
        hint="Cross-validation keeps groups whole and time in order too."
        value={splitBy}
        options={SPLITS}
        onChange={(rule) =>
          rule === 'auto' || rule === 'random'
            ? apply({ ...AUTOMATIC_SPLIT, splitBy: rule })
            : setWaiting(rule === applied ? null : rule)
        }
      />
      {splitBy === 'file' && (
        <>
          <TextField
            label={settingLabels.testFile}
            hint="Its path from the data file's folder. Every row of the data file is then used for training."
            placeholder="test.csv"
            value={testFile ?? ''}
            onChange={(text) =>
              change({
                ...AUTOMATIC_SPLIT,
                testFile: text.trim() || undefined,
                testEncoding: undefined,
                testSheet: undefined,
              })
            }
          />
          <Button onClick={pickTestFile}>Choose a file…</Button>
          {testFile !== undefined && formatOf(testFile) === 'workbook' && (
            <TextField
              label={settingLabels.testSheet}
              placeholder="the only one with data"
              value={experiment.testSheet ?? ''}
              onChange={(text) => change({ testSheet: text.trim() || undefined })}
            />
          )}
        </>
      )}
      {splitBy !== 'auto' && splitBy !== 'random' && splitBy !== 'file' && (
        <Select<string | undefined>
          label={settingLabels.splitColumn}
          value={waiting ? undefined : experiment.splitColumn}
          options={waiting ? [{ value: undefined, label: 'Choose a column' }, ...suitable] : suitable}
          onChange={(splitColumn) => apply({ splitBy, splitColumn, testValue: undefined })}
        />
      )}
      {!waiting && splitBy === 'marker' && (
        <TextField
          label={settingLabels.testValue}
          placeholder="test, true, yes or 1"
          value={experiment.testValue ?? ''}
          onChange={(text) => change({ testValue: text.trim() || undefined })}
        />
      )}
    </>
  );
}

export function WeightSettings({ experiment, change, columns }: SplitProps) {
  const suitable = columns
    .filter(({ name, type }) => name !== experiment.target && type === 'number')
    .map(({ name }) => ({ value: name, label: name }));
  return (
    <SettingsGroup title="Weights">
      <Select<string | undefined>
        label={settingLabels.weight}
        hint="Each row is weighted by this column, in training and in all scores."
        value={experiment.weight}
        options={[{ value: undefined, label: 'None' }, ...suitable]}
        onChange={(weight) => change(weightPatch(experiment, weight))}
      />
    </SettingsGroup>
  );
}

export function SplitSettings(props: SplitProps & { hasClasses: boolean }) {
  const { experiment, change, hasClasses } = props;
  return (
    <SettingsGroup title="Split">
      <SplitRule {...props} />
      <NumberField
        label={settingLabels.testSize}
        hint="The share of rows held out for testing; 0 trains on every row."
        disabled={experiment.splitBy === 'marker' || experiment.testFile !== undefined}
        required
        min={0}
        max={99}
        step="any"
        value={scaled(experiment.testSize, 100)}
        onChange={(percent) => change({ testSize: scaled(percent, 0.01) })}
      />
      <NumberField
        label={settingLabels.sample}
        hint="Use only this many rows, sampled at random from a file of any size. Left blank, every row is used."
        placeholder="all"
        min={1}
        max={50_000_000}
        value={experiment.sample}
        onChange={(sample) => change({ sample })}
      />
      <NumberField
        label={settingLabels.seed}
        hint="A different seed gives a different sample, test rows and forest."
        required
        min={0}
        max={2 ** 32 - 1}
        value={experiment.seed}
        onChange={(seed) => change({ seed })}
      />
      <NumberField
        label={settingLabels.folds}
        hint="The number of cross-validation folds within the training rows."
        required
        min={2}
        max={1000}
        value={experiment.folds}
        onChange={(folds) => change({ folds })}
      />
      <NumberField
        label={settingLabels.repeats}
        hint="Score by this many repeats of the cross-validation. Left blank, it is up to 10 where test rows are few."
        min={1}
        max={100}
        value={experiment.repeats}
        onChange={(repeats) => change({ repeats })}
      />
      {hasClasses && (
        <Checkbox
          label={settingLabels.stratify}
          hint="Keep the shares of the classes equal in the training rows, test rows and folds."
          value={experiment.stratify}
          onChange={(stratify) => change({ stratify })}
        />
      )}
      <Checkbox
        label={settingLabels.dropRepeats}
        hint="Leave out test rows that equal a training row in every column used."
        value={experiment.dropRepeats}
        onChange={(dropRepeats) => change({ dropRepeats })}
      />
      {experiment.dropClasses.map((label) => (
        <Checkbox
          key={label}
          label={`Leave out rows of the class ${label}`}
          value
          onChange={() => change({ dropClasses: experiment.dropClasses.filter((other) => other !== label) })}
        />
      ))}
    </SettingsGroup>
  );
}

const MISSING = [
  { value: 'keep', label: 'Keep as missing' },
  { value: 'impute', label: 'Fill with median or mode' },
  { value: 'drop', label: 'Drop rows (used columns)' },
  { value: 'drop-any', label: 'Drop rows (any column)' },
] as const;

export function PreparationSettings({ experiment, change }: ControlProps) {
  return (
    <SettingsGroup title="Preparation">
      <Select
        label={settingLabels.missing}
        hint="Medians and modes come from the training rows only."
        value={experiment.missing}
        options={MISSING}
        onChange={(missing) => change({ missing })}
      />
      <TextField
        label={settingLabels.missingCode}
        hint="Cells that stand for a missing value in this file, with semicolons between them."
        placeholder="-999; refused"
        value={experiment.missingCode?.join('; ') ?? ''}
        onChange={(text) => change({ missingCode: text.match(/[^;\s]([^;]*[^;\s])?/g) ?? undefined })}
      />
      {experiment.keepCodes?.map((name) => (
        <Checkbox
          key={name}
          label={`Keep codes such as -999 in ${name}`}
          value
          onChange={() => change({ keepCodes: experiment.keepCodes?.filter((other) => other !== name) })}
        />
      ))}
      <Checkbox
        label={settingLabels.center}
        hint="Subtract each number column's training mean. A tree's splits stay the same."
        value={experiment.center}
        onChange={(center) => change({ center })}
      />
      <Checkbox
        label={settingLabels.scale}
        hint="Divide each number column by its training standard deviation. A tree's splits stay the same."
        value={experiment.scale}
        onChange={(scale) => change({ scale })}
      />
    </SettingsGroup>
  );
}
