import { JobStatus, Segmented } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useFeatures } from '../../shared/use-features';
import type { ViewProps } from '../../shared/view';
import { RegionsPlane } from './plane';
import { RegionsSteps } from './steps';

const PLOTS = [
  { value: 'plane', label: 'Two columns' },
  { value: 'depths', label: 'Depths' },
  { value: 'models', label: 'Tree against forest' },
] as const;

const BOOSTED_PLOTS = [PLOTS[0], { value: 'depths', label: 'Rounds' }] as const;

export function RegionsView(props: ViewProps) {
  const { experiment, summary } = props;
  const isRegression = summary.task === 'regression';
  const { job, choices } = useFeatures(experiment, summary);
  const offered = summary.rounds ? BOOSTED_PLOTS : PLOTS;
  const plots = isRegression ? offered.slice((choices ?? summary.features).length > 1 ? 0 : 1) : PLOTS.slice(0, 1);
  const [saved, setPlot] = useSavedState('regions.plot', 'plane');
  const plot = (plots.find(({ value }) => value === saved) ?? plots[0]).value;

  const columns = choices?.map(({ name }) => name);
  return (
    <div class="regions">
      {isRegression && <Segmented label="Plot" value={plot} options={plots} onChange={setPlot} />}
      <JobStatus job={job} label="Choosing columns" />
      {choices && plot === 'plane' && <RegionsPlane {...props} choices={choices} />}
      {columns && plot !== 'plane' && <RegionsSteps key={plot} {...props} columns={columns} compares={plot} />}
    </div>
  );
}
