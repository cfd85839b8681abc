import { useMemo } from 'preact/hooks';
import '../../../media/styles/depth.css';
import { metricInfo, metricsIn, type MetricName } from '../../../src/core/evaluate/metrics';
import type { SweepResult } from '../../../src/jobs/train/sweep';
import { Chart } from '../../shared/charts/chart';
import { depthChart } from './depth-chart';
import { Button, Dimmed, JobStatus, Section, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { RoundsView } from './rounds';
import { DepthTable } from './table';
import { describeDepthChart, explainOverfitting, explainRecommendation } from './words';

export const DepthView = (props: ViewProps) =>
  props.summary.rounds ? <RoundsView {...props} rounds={props.summary.rounds} /> : <Depths {...props} />;

function Depths({ experiment, summary, change }: ViewProps) {
  const choices = metricsIn(summary.metrics.train);
  const [savedMetric, setMetric] = useSavedState<MetricName | null>('depth.metric', null);
  const metric = choices.find((choice) => choice === savedMetric) ?? choices[0];
  // The sweep covers every depth and score, so neither the slider nor the picker asks for it again.
  const job = useJob('sweep', { experiment: { ...experiment, maxDepth: 'auto' }, everyMetric: true });
  const { result } = job;
  const sweep = useMemo(
    () => result && { ...result, ...result.others.find((other) => other.metric === metric) },
    [result, metric],
  );
  const current = Math.min(summary.settings.maxDepth ?? Infinity, sweep?.depths.at(-1)?.depth ?? Infinity);
  const setDepth = (maxDepth: number) => change({ maxDepth });

  const options = choices.map((value) => ({ value, label: metricInfo[value].label }));
  const picker = (
    <Select label="Score" hint={metricInfo[metric].explanation} value={metric} options={options} onChange={setMetric} />
  );
  return (
    <Section title="Score against depth" description={sweep && describeDepthChart(sweep)} actions={picker}>
      <JobStatus job={job} label="Scoring every depth" />
      {sweep?.depths.length === 0 && <p>The model makes no split, so there are no depths to compare.</p>}
      {sweep && sweep.depths.length > 0 && (
        <Dimmed when={job.stale}>
          <Chart<{ depth: number }>
            label={`${metricInfo[sweep.metric].label} against depth`}
            spec={(frame) => depthChart(sweep, current, frame)}
            inputs={[sweep, current]}
            onClick={({ depth }) => depth !== undefined && setDepth(depth)}
          />
          <Advice sweep={sweep} current={current} setDepth={setDepth} showBrier={() => setMetric('brier')} />
          <DepthTable sweep={sweep} current={current} setDepth={setDepth} />
        </Dimmed>
      )}
    </Section>
  );
}

interface AdviceProps {
  sweep: SweepResult;
  current: number;
  setDepth: (depth: number) => void;
  showBrier: () => void;
}

function Advice({ sweep, current, setDepth, showBrier }: AdviceProps) {
  const { best, metric } = sweep;
  if (best === null) return null;
  return (
    <div class="depth-advice">
      <p class="depth-verdict">
        <strong>Depth {best} is recommended.</strong>
        {current === best ? (
          <span class="muted">It is the current depth.</span>
        ) : (
          <Button onClick={() => setDepth(best)}>Use depth {best}</Button>
        )}
      </p>
      <p>
        {explainRecommendation(sweep)}{' '}
        {metric !== 'brier' && metricInfo[metric].task === 'classification' && (
          <Button kind="link" onClick={showBrier}>
            Show the Brier score
          </Button>
        )}
      </p>
      <p>{explainOverfitting(sweep)}</p>
    </div>
  );
}
