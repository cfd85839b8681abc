import type { Experiment } from '../../src/core/experiment';
import { formatCount } from '../../src/core/numbers';
import type { JobResult } from '../../src/jobs/job-table';
import { Select, TextField } from '../shared/components';
import type { ControlProps } from '../shared/view';
import { SettingsGroup } from './group';
import { renamed, renamePatch, targetPatch, taskPatch } from './patches';
import { settingLabels } from '../../src/core/setting-names';

interface TargetProps extends ControlProps {
  columns: JobResult<'inspect'>['columns'];
  inferredTask: Experiment['task'] | null;
  hasClasses: boolean;
}

export function TargetSettings({ columns, inferredTask, hasClasses, ...props }: TargetProps) {
  const { experiment, summary, change } = props;
  const targets = columns.map(({ name, type }) => ({ value: name, label: `${name} (${type})` }));
  const numbers = columns.filter(({ name, type }) => type === 'number' && name !== experiment.target);
  // The current exposure is listed even if its column has gone, so that it can be cleared.
  const exposures = [...new Set([...numbers.map(({ name }) => name), experiment.exposure ?? []].flat())];
  const known = columns.some(({ name }) => name === experiment.target);
  return (
    <SettingsGroup title="Target">
      <Select
        label={settingLabels.target}
        value={experiment.target}
        options={known ? targets : [{ value: experiment.target, label: experiment.target }, ...targets]}
        onChange={(target) => change(targetPatch(experiment, target))}
      />
      <Select<Experiment['task']>
        label={settingLabels.task}
        value={experiment.task}
        options={[
          { value: undefined, label: inferredTask ? `Automatic (${inferredTask})` : 'Automatic' },
          { value: 'classification', label: 'Classification' },
          { value: 'regression', label: 'Regression' },
        ]}
        onChange={(task) => change(taskPatch(task))}
      />
      {!hasClasses && (
        <Select<string | undefined>
          label={settingLabels.exposure}
          hint="The time or size over which each count was observed, such as years at risk. The model learns a rate per unit of it."
          value={experiment.exposure}
          options={[{ value: undefined, label: 'None' }, ...exposures.map((name) => ({ value: name, label: name }))]}
          onChange={(exposure) =>
            change({ exposure, criterion: exposure === undefined ? undefined : 'poisson', edits: [] })
          }
        />
      )}
      {hasClasses && <ClassSettings {...props} sourceClasses={summary?.sourceClasses ?? []} />}
    </SettingsGroup>
  );
}

function ClassSettings({ experiment, summary, change, sourceClasses }: ControlProps & { sourceClasses: string[] }) {
  const { positive, rename } = experiment;
  // Classes that the settings name are listed too, so that a setting that breaks training can be undone.
  const sources = [...new Set([...sourceClasses, ...rename.map(({ from }) => from)])];
  const classes = [...new Set(sources.map((label) => renamed(experiment, label)))];
  const choices = positive === undefined || classes.includes(positive) ? classes : [positive, ...classes];
  if (choices.length === 0) return null;
  const many = classes.length > 2;
  const automatic = positive === undefined && summary?.positive ? `Automatic (${summary.positive})` : 'Automatic';

  return (
    <>
      <Select
        label={many ? 'One against the rest' : settingLabels.positive}
        hint={many ? 'Predict one class against all the others together.' : 'The class that you want to find.'}
        value={positive}
        options={[
          { value: undefined, label: many ? `No, all ${formatCount(classes.length)} classes` : automatic },
          ...choices.map((label) => ({ value: label, label })),
        ]}
        onChange={(value) => change({ positive: value, threshold: undefined })}
      />
      <details>
        <summary>Rename or merge classes</summary>
        <p class="muted">Classes that are given the same name become one.</p>
        <div class="settings-list">
          {sources.map((from) => (
            <TextField
              key={from}
              label={from}
              hint={from}
              placeholder={from}
              value={rename.find((entry) => entry.from === from)?.to ?? ''}
              onChange={(name) => change(renamePatch(experiment, sources, from, name))}
            />
          ))}
        </div>
      </details>
    </>
  );
}
