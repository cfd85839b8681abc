import type { ComponentChildren } from 'preact';
import '../../../media/styles/evaluate.css';
import type { RowSet } from '../../../src/core/train/run';
import type { EvaluateResult } from '../../../src/jobs/train/evaluate';
import { Dimmed, JobStatus, Section, Segmented } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { ClassCharts } from './classes';
import { RegressionCharts } from './regression';
import { ScoreTable } from './scores';
import { describeRows, findings, rowSetLabel } from './words';

export function EvaluateView({ experiment, change }: ViewProps) {
  const [wanted, setWanted] = useSavedState<RowSet>('evaluate.rows', 'test');
  const job = useJob('evaluate', { experiment, rowSet: wanted });
  const { result } = job;
  const picker = result && result.rowSets.length > 1 && (
    <Segmented
      label="Rows to score"
      value={result.rowSets.includes(wanted) ? wanted : result.rowSet}
      options={result.rowSets.map((value) => ({ value, label: rowSetLabel(value) }))}
      onChange={setWanted}
    />
  );
  return (
    <>
      <JobStatus job={job} label="Scoring" />
      {result && (
        <Dimmed when={job.stale}>
          <Evaluation result={result} pending={job.pending} picker={picker} experiment={experiment} change={change} />
        </Dimmed>
      )}
    </>
  );
}

interface EvaluationProps extends Omit<ViewProps, 'summary'> {
  result: EvaluateResult;
  pending?: boolean;
  /** A choice of the rows to score. */
  picker?: ComponentChildren;
}

export function Evaluation({ result, pending = false, picker, experiment, change }: EvaluationProps) {
  const sentences = findings(result);
  return (
    <>
      <div class="evaluate-rows">
        {picker}
        <p class="muted">{describeRows(result)}</p>
      </div>
      {result.metrics.rows > 0 &&
        (result.task === 'regression' ? (
          <RegressionCharts evaluation={result} />
        ) : (
          <ClassCharts evaluation={result} experiment={experiment} change={change} />
        ))}
      <div class="columns">
        <ScoreTable result={result} pending={pending} />
        {sentences.length > 0 && (
          <Section title="A closer look">
            {sentences.map((sentence) => (
              <p class="evaluate-finding">{sentence}</p>
            ))}
          </Section>
        )}
      </div>
    </>
  );
}
