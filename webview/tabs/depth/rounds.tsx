import { metricInfo } from '../../../src/core/evaluate/metrics';
import { plural } from '../../../src/core/words';
import type { TrainResult } from '../../../src/jobs/train/train';
import { Chart } from '../../shared/charts/chart';
import { Button, Dimmed, JobStatus, Section } from '../../shared/components';
import { useJob } from '../../shared/use-job';
import { everyRound, type ViewProps } from '../../shared/view';
import { depthChart } from './depth-chart';
import { DepthTable } from './table';

export function RoundsView({ experiment, summary, change, rounds }: ViewProps & Required<Pick<TrainResult, 'rounds'>>) {
  const job = useJob('sweep', { experiment: everyRound(experiment, rounds) });
  const sweep = job.result;
  const current = summary.model.trees;
  const setRounds = (trees: number) => change({ trees });
  const { best } = rounds;
  return (
    <Section title="Loss against rounds" description="Each round corrects those before it. Click to stop at a round.">
      <JobStatus job={job} label="Scoring the rounds" />
      {sweep && (
        <Dimmed when={job.stale}>
          <Chart<{ depth: number }>
            label={`${metricInfo[sweep.metric].label} against rounds`}
            spec={(frame) => depthChart(sweep, current, frame)}
            inputs={[sweep, current]}
            onClick={({ depth }) => depth !== undefined && setRounds(depth)}
          />
          <div class="depth-advice">
            {best === null ? (
              <p>No rows are held out while the rounds, the learning rate and the maximum leaves are all set.</p>
            ) : (
              <>
                <p class="depth-verdict">
                  <strong>Stopping after {plural(best, 'round')} is recommended.</strong>
                  {current !== best && <Button onClick={() => setRounds(best)}>Use {plural(best, 'round')}</Button>}
                </p>
                <p>
                  {!sweep.isStillFalling
                    ? `From there, the loss over ${sweep.folds.total} held-out folds of the training rows no longer falls by much.`
                    : 'The held-out loss is still falling, so more rounds may do better.'}{' '}
                  Test rows are not used.
                </p>
              </>
            )}
          </div>
          <DepthTable sweep={sweep} current={current} setDepth={setRounds} />
        </Dimmed>
      )}
    </Section>
  );
}
