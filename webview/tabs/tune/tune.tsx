import '../../../media/styles/tune.css';
import { metricInfo, type MetricName, metricsIn } from '../../../src/core/evaluate/metrics';
import type { Experiment } from '../../../src/core/experiment';
import { shortName } from '../../../src/core/kinds';
import { gridSize, MOST_CANDIDATES } from '../../../src/core/train/tune/grid';
import {
  automaticPatch,
  DEFAULT_CANDIDATES,
  defaultMetric,
  formatValue,
  type TunedName,
  untuned,
} from '../../../src/core/train/tune/settings';
import { plural } from '../../../src/core/words';
import { Button, Dimmed, Icon, JobStatus, NumberField, Section, Segmented, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { Change, ViewProps } from '../../shared/view';
import { GridEditor, useGrid } from './grid';
import { TuneResults } from './results';
import { useSearch } from './search';
import { settingLabels } from '../../../src/core/setting-names';

const DESIGNS = [
  { value: 'spread', label: 'Space-filling' },
  { value: 'grid', label: 'Custom grid' },
] as const;

export function TuneView(props: ViewProps) {
  const { summary, change } = props;
  const experiment = untuned(props.experiment);
  const choices = metricsIn(summary.metrics.train);
  const [savedMetric, setMetric] = useSavedState<MetricName | null>('tune.metric', null);
  const metric =
    choices.find((choice) => choice === savedMetric) ?? defaultMetric(summary.task, summary.settings.criterion);
  const [design, setDesign] = useSavedState<'spread' | 'grid'>('tune.design', 'spread');
  const [candidates, setCandidates] = useSavedState('tune.candidates', DEFAULT_CANDIDATES);

  const spaceJob = useJob('tuneSpace', { experiment });
  const space = spaceJob.result;
  const search = useSearch(space?.bases ?? null);
  const isBusy = search.pending || spaceJob.stale || !space;
  const grid = useGrid(experiment.model, space?.axes ?? []);
  const axes = design === 'grid' ? grid.axes : (space?.axes ?? []);
  const isTooLarge = design === 'grid' && gridSize(axes) > MOST_CANDIDATES;
  const { result } = search;

  const start = () => search.start({ experiment, metric, ...(design === 'grid' ? { grid: axes } : { candidates }) });
  const refine = () =>
    result?.refinement &&
    search.start({
      experiment,
      metric,
      grid: result.refinement,
      // Scores by another measure cannot be ranked with the new ones.
      earlier: result.candidates.filter(({ done, dropped }) => (done || dropped) && result.metric === metric),
    });

  return (
    <>
      <Section
        title={`Tune the ${shortName(experiment.model)}`}
        description={`Candidates are cross-validated on the ${plural(summary.rows.train, 'training row')} alone.`}
      >
        <div class="tune-row tune-controls">
          <Segmented label="Search" value={design} options={DESIGNS} onChange={setDesign} />
          <Select
            label="Score"
            hint={metricInfo[metric].explanation}
            value={metric}
            options={choices.map((value) => ({ value, label: metricInfo[value].label }))}
            onChange={setMetric}
          />
          <NumberField
            required
            label="Folds"
            min={2}
            max={1000}
            value={experiment.folds}
            onChange={(folds) => change({ folds })}
          />
          {design === 'spread' && (
            <NumberField
              required
              label="Candidates"
              min={1}
              max={MOST_CANDIDATES}
              value={candidates}
              onChange={setCandidates}
            />
          )}
        </div>
        {design === 'grid' ? (
          <GridEditor grid={grid} />
        ) : (
          <ul class="tune-ranges">
            {axes.map(({ name, values }) => (
              <li>
                {settingLabels[name]}{' '}
                <span class="muted">
                  {[...new Set([values[0], values.at(-1)])]
                    .map((value) => (value === 'none' ? 'no limit' : formatValue(value)))
                    .join(name === 'criterion' ? ' or ' : ' to ')}
                </span>
              </li>
            ))}
          </ul>
        )}
        {space?.given.map((name) => (
          <Given name={name} experiment={experiment} change={change} />
        ))}
        <div class="tune-row">
          <Button kind="primary" icon="play" disabled={isBusy || axes.length === 0 || isTooLarge} onClick={start}>
            {design === 'grid' && axes.length > 0 ? `Try ${plural(gridSize(axes), 'candidate')}` : 'Start tuning'}
          </Button>
          {isTooLarge && (
            <span role="status">
              A grid may have {plural(MOST_CANDIDATES, 'candidate')} at most; choose fewer levels.
            </span>
          )}
          {result?.refinement && !search.stale && (
            <Button disabled={isBusy} title="Try a finer grid around the best candidate." onClick={refine}>
              Refine around the best
            </Button>
          )}
        </div>
        {spaceJob.error && <JobStatus job={spaceJob} />}
        <JobStatus job={search} label="Tuning" />
        {search.stale && !search.pending && (
          <div class="message message-info" role="status">
            <Icon name="info" />
            <p>The training rows or the settings have changed since the results below were found.</p>
          </div>
        )}
      </Section>
      {result && (
        <Dimmed when={search.stale}>
          <TuneResults {...props} result={result} locked={search.stale || isBusy} />
        </Dimmed>
      )}
    </>
  );
}

function Given({ name, experiment, change }: { name: TunedName; experiment: Experiment; change: Change }) {
  const value = experiment[name];
  return (
    <p class="tune-given muted">
      {settingLabels[name]} stays at {value !== 'auto' && formatValue(value)}, as you set it.{' '}
      <Button kind="link" aria-label={`Tune ${settingLabels[name]} too`} onClick={() => change(automaticPatch([name]))}>
        Tune it too
      </Button>
    </p>
  );
}
