import { JobStatus, Segmented } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { RegionsPlane } from './plane';
import { RegionsSteps } from './steps';

const PLOTS = [
  { value: 'plane', label: 'Two columns' },
  { value: 'depths', label: 'Depths' },
  { value: 'models', label: 'Tree against forest' },
] as const;

export function RegionsView(props: ViewProps) {
  const { experiment, summary } = props;
  const isRegression = summary.task === 'regression';
  const plots = isRegression ? PLOTS.slice(summary.features.length > 1 ? 0 : 1) : PLOTS.slice(0, 1);
  const [saved, setPlot] = useSavedState('regions.plot', 'plane');
  const plot = (plots.find(({ value }) => value === saved) ?? plots[0]).value;

  // The order is the same at every depth, so the slider does not ask for it again.
  const job = useJob('regionColumns', { experiment: { ...experiment, maxDepth: 'none' } });
  // While the next order is awaited, the last one may name columns that the model no longer has.
  const used = new Set(summary.features);
  const columns = job.result && [...new Set([...job.result.filter((name) => used.has(name)), ...used])];
  return (
    <div class="regions">
      {isRegression && <Segmented label="Plot" value={plot} options={plots} onChange={setPlot} />}
      <JobStatus job={job} label="Choosing columns" />
      {columns && plot === 'plane' && <RegionsPlane {...props} columns={columns} />}
      {columns && plot !== 'plane' && <RegionsSteps key={plot} {...props} columns={columns} compares={plot} />}
    </div>
  );
}
