import { useEffect, useState } from 'preact/hooks';
import type { Experiment } from '../../../src/core/experiment';
import { listOf, plural, quoted } from '../../../src/core/words';
import { Button, JobStatus, NumberField } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { keepColumnsPatch } from '../../settings/patches';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';

const USUAL_COUNT = 5;
const MOST_NAMED = 8;

/** The last narrowing. JSON has no undefined, so the settings to go back to are kept as the whole experiment. */
interface Narrowing {
  before: Experiment;
  kept: string[];
  of: number;
}

export function TopColumns({ experiment, summary, change }: ViewProps) {
  const { features } = summary;
  const [wanted, setWanted] = useState(Math.min(USUAL_COUNT, Math.ceil(features.length / 2)));
  const count = Math.min(wanted, features.length - 1);
  const [isAsked, setAsked] = useState(false);
  const [last, setLast] = useSavedState<Narrowing | null>('explain.narrowing', null);
  const ranking = useJob('columnRanking', isAsked ? { experiment } : null, { keepPrevious: false });

  useEffect(() => {
    if (!isAsked || !ranking.result) return;
    const kept = ranking.result.slice(0, count);
    setAsked(false);
    setLast({ before: experiment, kept, of: features.length });
    // A second narrowing goes on from the first.
    const { topColumns } = experiment;
    const of = topColumns && features.every((name) => topColumns.kept.includes(name)) ? topColumns.of : features.length;
    change({ ...keepColumnsPatch(experiment, features, kept), topColumns: { kept, of } });
  }, [isAsked, ranking.result]);

  const isNarrowed =
    last?.before.target === experiment.target &&
    last.kept.length === features.length &&
    last.kept.every((name) => features.includes(name));
  const restore = ({ features, exclude, include, maxFeatures, edits, topColumns }: Experiment) =>
    change({ features, exclude, include, maxFeatures, edits, topColumns });
  return (
    <div class="top-columns">
      {isNarrowed && (
        <p role="status">
          Kept {listOf(last.kept.map(quoted), 'and', MOST_NAMED)}.{' '}
          {experiment.missing === 'drop'
            ? 'Fewer columns may leave more rows complete, and so change the test rows.'
            : 'Out-of-bag and cross-validated scores now flatter a little, as their rows chose the columns.'}{' '}
          <Button kind="link" onClick={() => restore(last.before)}>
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
