import '../../media/styles/evaluate.css';
import type { RowSet } from '../../src/core/evaluate/run';
import type { EvaluateResult } from '../../src/jobs/evaluate';
import { Dimmed, JobStatus, Section, Segmented } from '../components';
import { useSavedState } from '../host';
import { useJob } from '../use-job';
import type { ViewProps } from '../view';
import { ClassCharts } from './evaluate-classes';
import { RegressionCharts } from './evaluate-regression';
import { describeRows, ROW_SET_LABELS, scoresOf } from './evaluate-words';

export function EvaluateView({ experiment }: ViewProps) {
  const [wanted, setWanted] = useSavedState<RowSet>('evaluate.rows', 'test');
  const job = useJob('evaluate', { experiment, rowSet: wanted });
  const { result } = job;
  return (
    <>
      <JobStatus job={job} label="Scoring" />
      {result && (
        <Dimmed when={job.stale}>
          <Scores result={result} wanted={wanted} setWanted={setWanted} />
          {result.metrics.rows > 0 &&
            (result.task === 'regression' ? (
              <RegressionCharts evaluation={result} />
            ) : (
              <ClassCharts evaluation={result} />
            ))}
        </Dimmed>
      )}
    </>
  );
}

function Scores({
  result,
  wanted,
  setWanted,
}: {
  result: EvaluateResult;
  wanted: RowSet;
  setWanted: (set: RowSet) => void;
}) {
  const { rowSet, rowSets } = result;
  const picker = rowSets.length > 1 && (
    <Segmented
      label="Rows to score"
      value={rowSets.includes(wanted) ? wanted : rowSet}
      options={rowSets.map((value) => ({ value, label: ROW_SET_LABELS[value] }))}
      onChange={setWanted}
    />
  );
  return (
    <Section title={`${ROW_SET_LABELS[rowSet]} scores`} description={describeRows(result)} actions={picker}>
      <dl class="evaluate-scores">
        {scoresOf(result).map(({ label, value, explanation }) => (
          <div title={explanation}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
