import { useEffect, useState } from 'preact/hooks';
import { listOf, plural, quoted } from '../../../src/core/words';
import { Button, JobStatus, NumberField } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { goBackPatch, type Narrowing, narrowing, stepsTo } from './narrowing';

const USUAL_COUNT = 5;
const MOST_NAMED = 8;

export function TopColumns({ experiment, summary, change }: ViewProps) {
  const { features } = summary;
  const [wanted, setWanted] = useState(Math.min(USUAL_COUNT, Math.ceil(features.length / 2)));
  const count = Math.min(wanted, features.length - 1);
  const [isAsked, setAsked] = useState(false);
  const [saved, save] = useSavedState<Narrowing[]>('explain.narrowings', []);
  const steps = stepsTo(experiment, saved);
  const last = steps.at(-1);
  const ranking = useJob('columnRanking', isAsked ? { experiment } : null, { keepPrevious: false });

  useEffect(() => {
    if (!isAsked || !ranking.result) return;
    const step = narrowing(experiment, features, ranking.result.slice(0, count));
    setAsked(false);
    save([...steps, step]);
    change(step.after);
  }, [isAsked, ranking.result]);

  return (
    <div class="top-columns">
      {last && (
        <p role="status">
          Kept {listOf(last.kept.map(quoted), 'and', MOST_NAMED)}.{' '}
          {experiment.missing === 'drop'
            ? 'Fewer columns may leave more rows complete, and so change the test rows.'
            : 'Out-of-bag and cross-validated scores are now a little optimistic, because the same rows chose the columns.'}{' '}
          <Button kind="link" onClick={() => change(goBackPatch(experiment, last))}>
            Go back to {plural(last.of, 'column')}
          </Button>
        </p>
      )}
      {count > 0 && (
        <div class="top-columns-controls">
          <NumberField
            label="Columns to keep"
            required
            min={1}
            max={features.length - 1}
            value={count}
            onChange={setWanted}
          />
          <Button disabled={isAsked} onClick={() => setAsked(true)}>
            Retrain on the top {count === 1 ? 'column' : plural(count, 'column')}
          </Button>
          <span class="muted">They are chosen from the training rows only, so may differ from the chart.</span>
        </div>
      )}
      {isAsked && <JobStatus job={{ ...ranking, cancel: () => setAsked(false) }} label="Ranking the columns" />}
    </div>
  );
}
