import '../../media/styles/settings.css';
import { useJob } from '../shared/use-job';
import { type ControlProps, readingOf } from '../shared/view';
import { ColumnSettings } from './columns';
import { ModelSettings } from './model';
import { PreparationSettings, SplitSettings, WeightSettings } from './rows';
import { TargetSettings } from './target';

export function Settings(props: ControlProps) {
  const { experiment, summary } = props;
  const columns = useJob('inspect', { reading: readingOf(experiment) }).result?.columns ?? [];

  // What was learned about another target says nothing about this one.
  const current = { ...props, summary: summary?.target === experiment.target ? summary : null };
  const inferredTask = columns.find(({ name }) => name === experiment.target)?.task ?? null;
  const hasClasses =
    experiment.exposure === undefined && (experiment.task ?? inferredTask ?? current.summary?.task) !== 'regression';

  return (
    <div class="settings" role="region" aria-label="Settings">
      <div>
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
