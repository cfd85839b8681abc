import { criteriaFor, LOSSES } from '../../src/core/criteria';
import { hasSetting, KINDS } from '../../src/core/kinds';
import { settingLabels } from '../../src/core/setting-names';
import { Checkbox, NumberField, Select } from '../shared/components';
import type { ControlProps } from '../shared/view';
import type { Columns } from './columns';
import { ConstraintSettings } from './constraints';
import { SettingsGroup } from './group';

const SPLITTERS = [
  { value: 'auto', label: 'Automatic' },
  { value: 'best', label: 'Best threshold' },
  { value: 'random', label: 'Random threshold' },
] as const;

const COUNTS = [
  { key: 'minSplit', min: 2, hint: 'A node with fewer rows becomes a leaf.' },
  { key: 'minLeaf', min: 1, hint: 'No split may leave fewer rows on a side.' },
  { key: 'maxFeatures', min: 1, hint: 'How many randomly chosen features each split considers.' },
] as const;

export function ModelSettings({ hasClasses, ...controls }: ControlProps & { hasClasses: boolean; columns: Columns }) {
  const { experiment, summary, change } = controls;
  const { maxDepth, model, threshold } = experiment;
  const criteria = criteriaFor(hasClasses ? 'classification' : 'regression').map((value) => ({
    value,
    label: LOSSES[value].label,
  }));
  const { hasRounds } = KINDS[model];
  const automatic = (key: (typeof COUNTS)[number]['key'] | 'trees' | 'learningRate' | 'maxLeaves') =>
    summary?.settings.kind === model && experiment[key] === undefined
      ? `${key in summary.chosen ? 'chosen' : 'auto'} (${summary.settings[key]})`
      : 'auto';

  return (
    <SettingsGroup title={KINDS[model].label}>
      {hasSetting(model, 'trees') && (
        <NumberField
          label={hasRounds ? 'Rounds' : settingLabels.trees}
          min={1}
          max={100_000}
          placeholder={automatic('trees')}
          value={experiment.trees}
          onChange={(trees) => change({ trees })}
        />
      )}
      {hasSetting(model, 'learningRate') && (
        <NumberField
          label={settingLabels.learningRate}
          hint="How much each tree contributes. A lower rate needs more rounds."
          min={0.0001}
          max={1}
          step="any"
          placeholder={automatic('learningRate')}
          value={experiment.learningRate}
          onChange={(learningRate) => change({ learningRate })}
        />
      )}
      {hasSetting(model, 'maxLeaves') && (
        <NumberField
          label={settingLabels.maxLeaves}
          hint="The maximum number of leaves in each tree."
          min={2}
          max={1024}
          placeholder={automatic('maxLeaves')}
          value={experiment.maxLeaves}
          onChange={(maxLeaves) => change({ maxLeaves })}
        />
      )}
      {/* Classes are always boosted by their log loss. */}
      {!(hasRounds && hasClasses) && (
        <Select
          label={settingLabels.criterion}
          hint="The impurity that a split reduces."
          value={experiment.criterion ?? criteria[0].value}
          options={criteria}
          onChange={(criterion) => change({ criterion })}
        />
      )}
      <Select<(typeof SPLITTERS)[number]['value']>
        label={settingLabels.splitter}
        hint="Try every threshold of a column, or one at random."
        value={experiment.splitter ?? 'auto'}
        options={SPLITTERS.map((option) =>
          option.value === 'auto' && summary?.chosen.splitter
            ? { ...option, label: `Chosen (${summary.chosen.splitter})` }
            : option,
        )}
        onChange={(splitter) => change({ splitter: splitter === 'auto' ? undefined : splitter })}
      />
      <NumberField
        label={settingLabels.maxDepth}
        hint="The maximum number of splits from the root to a leaf."
        min={1}
        placeholder={KINDS[model].choosesDepth && maxDepth === 'auto' ? 'by CV' : 'no limit'}
        value={typeof maxDepth === 'number' ? maxDepth : undefined}
        onChange={(depth) => change({ maxDepth: depth ?? 'auto' })}
      />
      {COUNTS.map(({ key, ...field }) => (
        <NumberField
          {...field}
          label={settingLabels[key]}
          placeholder={automatic(key)}
          value={experiment[key]}
          onChange={(count) => change({ [key]: count })}
        />
      ))}
      {hasSetting(model, 'ccpAlpha') && (
        <NumberField
          label={settingLabels.ccpAlpha}
          hint="Branches that gain less than this for each leaf are cut off."
          min={0}
          step="any"
          placeholder="0"
          value={experiment.ccpAlpha}
          onChange={(ccpAlpha) => change({ ccpAlpha })}
        />
      )}
      {(threshold !== undefined || summary?.classes.length === 2) && (
        <NumberField
          label={settingLabels.threshold}
          hint="The positive class is predicted above this probability."
          min={0}
          max={1}
          step="any"
          placeholder={experiment.classWeight === 'none' ? '0.5' : 'auto'}
          value={threshold}
          onChange={(value) => change({ threshold: value })}
        />
      )}
      {hasSetting(model, 'bootstrap') && (
        <Checkbox
          label={settingLabels.bootstrap}
          hint="Grow each tree on rows drawn with replacement. The out-of-bag score needs this."
          value={experiment.bootstrap}
          onChange={(bootstrap) => change({ bootstrap })}
        />
      )}
      {hasClasses && (
        <Checkbox
          label={settingLabels.classWeight}
          hint="Every class counts equally, however few rows it has."
          value={experiment.classWeight === 'balanced'}
          onChange={(balanced) => change({ classWeight: balanced ? 'balanced' : 'none' })}
        />
      )}
      <ConstraintSettings {...controls} />
    </SettingsGroup>
  );
}
