import { ROW_SET_NAMES } from '../../../src/core/evaluate/score-words';
import type { Experiment } from '../../../src/core/experiment';
import { formatDecisionThreshold, formatFigure, formatPercent } from '../../../src/core/numbers';
import { predictionInterval } from '../../../src/core/predict/prediction-interval';
import { plural } from '../../../src/core/words';
import type { Form, FormPrediction } from '../../../src/jobs/predict/form';
import { classColor } from '../../shared/colors';
import { Dimmed, Icon, JobStatus, Segmented } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';

interface AnswerProps {
  experiment: Experiment | null;
  form: Form;
  result: FormPrediction;
}

/** Up to this many classes keep a fixed order, so that the bars move and the names do not. */
const CLASSES_SHOWN = 6;
const USUAL_LEVEL = 0.9;

export function Answer({ experiment, form, result }: AnswerProps) {
  const { target } = form;
  const isNumber = target.task === 'regression';
  const unreadable = result.remarks.filter((remark) => remark?.kind === 'unreadable').length;
  return (
    <>
      <p class="predict-headline" role="status">
        <span class="muted">Predicted {target.name}</span>{' '}
        <strong>{isNumber ? formatFigure(target, result.prediction) : target.classes[result.prediction]}</strong>
        {/* On this line, so that the fields below do not jump while a value is half typed. */}
        {unreadable > 0 && (
          <span class="predict-unread">
            {' '}
            <Icon name="warning" /> {plural(unreadable, 'field')} unread
          </span>
        )}
      </p>
      {isNumber ? (
        <Interval experiment={experiment} target={target} value={result.prediction} />
      ) : (
        <Classes form={form} result={result} />
      )}
    </>
  );
}

function Classes({
  form: { target, decision },
  result: { prediction, probabilities },
}: Omit<AnswerProps, 'experiment'>) {
  const { classes, positive } = target;
  const order = [...classes.keys()];
  if (classes.length > CLASSES_SHOWN) {
    order.sort((a, b) => Number(b === prediction) - Number(a === prediction) || probabilities[b] - probabilities[a]);
  }
  const bars = order.slice(0, CLASSES_SHOWN).map((at) => ({
    label: classes[at],
    share: probabilities[at],
    color: classColor(at, classes.length),
  }));
  const rest = order.slice(CLASSES_SHOWN);
  if (rest.length > 0) {
    const share = rest.reduce((sum, at) => sum + probabilities[at], 0);
    bars.push({ label: plural(rest.length, 'other class', 'other classes'), share, color: 'var(--muted)' });
  }
  return (
    <>
      <ul class="predict-classes" aria-label="Probabilities">
        {bars.map(({ label, share, color }) => (
          <li>
            <span title={label}>{label}</span>
            <span class="predict-bar" aria-hidden="true">
              <span style={{ width: `${100 * share}%`, background: color }} />
            </span>
            <span>{formatPercent(share)}</span>
          </li>
        ))}
      </ul>
      {decision.threshold !== null && positive !== null ? (
        <p class="muted">
          The threshold for {classes[positive]} is {formatDecisionThreshold(decision.threshold)}.
        </p>
      ) : (
        decision.classWeights && (
          <p class="muted">The classes are weighted, so a rarer one can win with a lower probability.</p>
        )
      )}
    </>
  );
}

function Interval({
  experiment,
  target,
  value,
}: {
  experiment: Experiment | null;
  target: Form['target'];
  value: number;
}) {
  const job = useJob('formIntervals', { experiment });
  const [wanted, setWanted] = useSavedState('predict.level', USUAL_LEVEL);
  const status = <JobStatus job={job} label="Measuring the errors" />;
  if (!job.result) return status;
  const { intervals } = job.result;
  const chosen = intervals?.levels.find(({ level }) => level === wanted) ?? intervals?.levels.at(-1);
  if (!intervals || !chosen) return <p class="muted">Too few rows can be held out for a prediction interval.</p>;

  const [low, high] = predictionInterval(intervals, chosen, value);
  const options = intervals.levels.map(({ level }) => ({ value: level, label: formatPercent(level, 0) }));
  return (
    <>
      {status}
      <Dimmed when={job.stale}>
        <div class="predict-line">
          <p>
            {formatPercent(chosen.level, 0)} prediction interval:{' '}
            <strong>
              {formatFigure(target, low)} to {formatFigure(target, high)}
            </strong>
          </p>
          {options.length > 1 && (
            <Segmented label="Level" value={chosen.level} options={options} onChange={setWanted} />
          )}
        </div>
        <p class="muted">
          {(value < low || value > high) &&
            `The prediction is an average, which a few ${value > high ? 'large' : 'small'} values can pull outside the interval. `}
          From the {ROW_SET_NAMES[intervals.rowSet]} errors of {plural(intervals.rows, 'row')}.{' '}
          {chosen.coverage === null
            ? 'There are no test rows to check it on.'
            : `Such intervals covered ${formatPercent(chosen.coverage)} of ${plural(intervals.testRows, 'test row')}.`}
        </p>
      </Dimmed>
    </>
  );
}
