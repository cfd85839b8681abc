import type { PointCloud } from '../../../src/core/describe/points';
import { formatCount } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import type { PlotChoices } from '../../../src/jobs/data/data-points';
import { Chart } from '../../shared/charts/chart';
import { shapeKeys, ShapeLegend } from '../../shared/charts/shape-legend';
import { Dimmed, JobStatus, Section, Select, useColumnFilter } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { showPoint } from '../../shared/selection';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { pointLegend } from './legend';
import { useOneClass } from './one-class';
import { pairChart } from './pair-chart';
import { type Colouring, scatterChart } from './scatter-chart';

const PLOTS = {
  pairs: {
    title: 'Pair plot',
    description: 'Every pair of columns, with histograms on the diagonal. Training rows only.',
    slots: ['First column', 'Second column', 'Third column', 'Fourth column'],
    row: 'training row',
  },
  scatter: {
    title: 'Training and test rows',
    description:
      'Test rows are outlined. Where they lie far from any training row, the model has had nothing to learn from.',
    slots: ['X axis', 'Y axis'],
    row: 'row',
  },
};

const COLOURINGS = [
  { value: 'split', label: 'Training or test' },
  { value: 'target', label: 'Target' },
] as const;

type PlotProps = Pick<ViewProps, 'experiment'> & { plot: keyof typeof PLOTS };

export function samplingCaption({ points, axes, drawable, incomplete }: PointCloud, row: string, seed: number): string {
  const sampled = `A random ${formatCount(points.length)} of ${plural(drawable, row)} (seed ${seed}).`;
  return [
    points.length < drawable ? sampled : `${plural(drawable, row)}.`,
    incomplete > 0 && `${plural(incomplete, 'row')} with missing values cannot be drawn.`,
    axes.some(({ distribution }) => distribution.discrete) &&
      'Points are jittered so that equal values do not hide one another.',
  ]
    .filter(Boolean)
    .join(' ');
}

function Drawing({ cloud, plot, colouring }: Pick<PlotProps, 'plot'> & { cloud: PointCloud; colouring: Colouring }) {
  const { shown, picker } = useOneClass(cloud);
  const legend = pointLegend(shown, plot === 'pairs' ? 'target' : colouring);
  return (
    <>
      <ShapeLegend {...legend} />
      {cloud.points.length > 0 && (
        <Chart
          label={PLOTS[plot].title}
          spec={(frame) => (plot === 'pairs' ? pairChart(shown, frame) : scatterChart(shown, colouring, frame))}
          inputs={[shown, colouring]}
          onClick={showPoint}
          keys={shapeKeys(legend)}
        />
      )}
      {picker}
    </>
  );
}

function ChosenPlot({ experiment, plot, choices: { names, suggested } }: PlotProps & { choices: PlotChoices }) {
  const { title, description, slots, row } = PLOTS[plot];
  const [saved, save] = useSavedState<(string | null)[] | null>(`data.${plot}`, null);
  // A saved column may have gone from the file since.
  const picks = saved?.every((name) => name === null || names.includes(name)) ? saved : suggested;
  const chosen = slots.map((_, slot) => picks.at(slot) ?? null);
  const columns = chosen.filter((name) => name !== null);
  const job = useJob('dataPoints', { experiment, columns, plot });
  const cloud = job.result;
  const { options, filterBox } = useColumnFilter(names, columns);
  const [colouring, setColouring] = useSavedState<Colouring>('data.colouring', 'split');

  return (
    <Section title={title} description={description}>
      <div class={`data-picks data-picks-${plot}`}>
        {slots.map((label, slot) => (
          <Select
            label={label}
            value={chosen[slot]}
            options={slot < 2 ? options : [{ value: null, label: '(none)' }, ...options]}
            onChange={(name) => save(chosen.with(slot, name))}
          />
        ))}
        {plot === 'scatter' && <Select label="Colour" value={colouring} options={COLOURINGS} onChange={setColouring} />}
        {filterBox}
      </div>
      <JobStatus job={job} label="Sampling rows" />
      {cloud && (
        <Dimmed when={job.stale}>
          <Drawing cloud={cloud} plot={plot} colouring={colouring} />
          <p class="muted data-caption">{samplingCaption(cloud, row, experiment.seed)}</p>
        </Dimmed>
      )}
    </Section>
  );
}

export function Plot(props: PlotProps) {
  const job = useJob('dataChoices', { experiment: props.experiment });
  return (
    <>
      <JobStatus job={job} label="Choosing columns" />
      {job.result && <ChosenPlot key={props.plot} {...props} choices={job.result} />}
    </>
  );
}
