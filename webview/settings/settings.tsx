import '../../media/styles/settings.css';
import { settingLabels } from '../../src/core/setting-names';
import { Select } from '../shared/components';
import { useJob } from '../shared/use-job';
import { type ControlProps, readingOf } from '../shared/view';
import { ColumnSettings } from './columns';
import { SettingsGroup } from './group';
import { ModelSettings } from './model';
import { PreparationSettings, SplitSettings, WeightSettings } from './rows';
import { TargetSettings } from './target';

export function Settings(props: ControlProps) {
  const { experiment, summary } = props;
  const { columns = [], workbook } = useJob('inspect', { reading: readingOf(experiment) }).result ?? {};

  // Ignore a summary that belongs to another target.
  const current = { ...props, summary: summary?.target === experiment.target ? summary : null };
  const inferredTask = columns.find(({ name }) => name === experiment.target)?.task ?? null;
  const hasClasses =
    experiment.exposure === undefined && (experiment.task ?? inferredTask ?? current.summary?.task) !== 'regression';

  return (
    <div class="settings" role="region" aria-label="Settings">
      <div>
        {workbook && (
          <SettingsGroup title="Workbook">
            <Select
              label={settingLabels.sheet}
              value={workbook.sheets.find((name) => name === experiment.sheet) ?? workbook.sheet}
              options={workbook.sheets.map((name) => ({ value: name, label: name }))}
              onChange={(sheet) => props.change({ sheet })}
            />
          </SettingsGroup>
        )}
        <TargetSettings {...current} columns={columns} inferredTask={inferredTask} hasClasses={hasClasses} />
        <WeightSettings {...current} columns={columns} />
        <SplitSettings {...current} columns={columns} hasClasses={hasClasses} />
      </div>
      <div>
        <ColumnSettings {...current} columns={columns} />
        <PreparationSettings {...current} />
      </div>
      <ModelSettings {...current} columns={columns} hasClasses={hasClasses} />
    </div>
  );
}
