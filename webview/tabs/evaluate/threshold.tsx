import { useState } from 'preact/hooks';
import { THRESHOLD_STEPS } from '../../../src/core/evaluate/curves';
import { ROW_SET_NAMES, ruleInWords } from '../../../src/core/evaluate/score-words';
import type { Aims } from '../../../src/core/evaluate/threshold-choice';
import type { Experiment } from '../../../src/core/experiment';
import { formatCount, formatDecisionThreshold } from '../../../src/core/numbers';
import { plural, quoted } from '../../../src/core/words';
import { Button, Dimmed, JobStatus, NumberField, Section } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';

interface ThresholdProps {
  experiment: Experiment;
  positive: string;
  value: number;
  /** Called with the slider's value while it is dragged. */
  preview: (threshold: number) => void;
  keep: (threshold: number | undefined, choice?: Experiment['thresholdChoice']) => void;
}

export function Threshold({ experiment, positive, value, preview, keep }: ThresholdProps) {
  const [suggests, setSuggests] = useState(false);
  const actions = (
    <>
      {experiment.threshold !== undefined && (
        <Button kind="link" onClick={() => keep(undefined)}>
          Reset
        </Button>
      )}
      <Button kind="link" aria-expanded={suggests} onClick={() => setSuggests(!suggests)}>
        {suggests ? 'Hide suggestions' : 'Suggest a threshold'}
      </Button>
    </>
  );
  return (
    <Section
      title="Threshold"
      description={`The model predicts ${quoted(positive)} above this probability, and keeps the one you choose.`}
    >
      <div class="evaluate-slider">
        <input
          type="range"
          aria-label="Threshold"
          min={0}
          max={1}
          step={1 / THRESHOLD_STEPS}
          value={value}
          onInput={(event) => preview(event.currentTarget.valueAsNumber)}
          onChange={(event) => keep(event.currentTarget.valueAsNumber)}
        />
        <strong>{formatDecisionThreshold(value)}</strong>
        {actions}
      </div>
      {suggests && <Suggestions experiment={experiment} keep={keep} />}
    </Section>
  );
}

function Suggestions({ experiment, keep }: Pick<ThresholdProps, 'experiment' | 'keep'>) {
  const [aims, setAims] = useSavedState<Aims>('evaluate.aims', { missCost: 1, falseAlarmCost: 1, top: 10 });
  const job = useJob('threshold', {
    experiment: { ...experiment, threshold: undefined, thresholdChoice: undefined },
    aims,
  });
  const { result } = job;
  const field = (key: keyof Aims, label: string, max?: number) => (
    <NumberField
      required
      label={label}
      min={0.001}
      max={max}
      step="any"
      value={aims[key]}
      onChange={(value) => setAims({ ...aims, [key]: value })}
    />
  );
  return (
    <div class="evaluate-suggestions">
      <JobStatus job={job} label="Trying every threshold" />
      {result && (
        <Dimmed when={job.stale}>
          <p class="muted">
            From {ROW_SET_NAMES[result.rowSet]} predictions for{' '}
            {plural(result.positives + result.negatives, 'training row')}; test rows are not used.
          </p>
          <table class="table">
            <thead>
              <tr>
                <th scope="col">Aim</th>
                <th scope="col">Finds, of {formatCount(result.positives)}</th>
                <th scope="col">False alarms</th>
                <th scope="col">Threshold</th>
              </tr>
            </thead>
            <tbody>
              {result.suggestions.map(({ rule, threshold, found, wrong }) => (
                <tr key={rule}>
                  <th scope="row">{ruleInWords(rule, result.aims)}</th>
                  <td>{formatCount(found)}</td>
                  <td>{formatCount(wrong)}</td>
                  <td>
                    <Button
                      kind="link"
                      disabled={job.stale}
                      onClick={() => keep(threshold, { threshold, rule, rowSet: result.rowSet, aims: result.aims })}
                    >
                      {threshold === experiment.threshold ? 'Using' : 'Use'} {formatDecisionThreshold(threshold)}
                    </Button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Dimmed>
      )}
      <div class="evaluate-aims">
        {field('missCost', 'Cost of a miss')}
        {field('falseAlarmCost', 'Cost of a false alarm')}
        {field('top', 'Top percent', 100)}
      </div>
    </div>
  );
}
