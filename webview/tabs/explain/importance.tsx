import { useState } from 'preact/hooks';
import { KINDS } from '../../../src/core/kinds';
import { formatCount } from '../../../src/core/numbers';
import { importanceScale } from '../../../src/core/report/result-sentences';
import { plural } from '../../../src/core/words';
import type { ImportanceMethod, ImportanceResult } from '../../../src/jobs/explain/importance';
import type { TrainResult } from '../../../src/jobs/train/train';
import { Chart } from '../../shared/charts/chart';
import { Button, Dimmed, JobStatus, Section, Segmented } from '../../shared/components';
import type { JobState } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { importanceBars } from './importance-bars';
import { PartsPicker } from './parts';
import { TopColumns } from './top-columns';

const METHODS = [
  { value: 'permutation', label: 'Permutation' },
  { value: 'impurity', label: 'Impurity' },
] as const;

const FIRST_BARS = 15;
const IMPURITY_SCALE = { title: 'Share of the impurity removed', factor: 1, unit: '' };

export function describeImportance(rows: ImportanceResult['rows'], summary: TrainResult): string {
  const { hasRounds } = KINDS[summary.model.kind];
  const isForest = summary.model.trees > 1 && !hasRounds;
  if (rows === 'train') {
    const gain = hasRounds
      ? 'the variance that the splits of all rounds explain in'
      : 'the impurity that the splits remove from';
    const spread = isForest ? ', ± one standard error over the trees' : '';
    return (
      `Each column's share of ${gain} the training rows${spread}. ` +
      `This is biased: it favours columns with many distinct values, and credits splits that only fit noise.`
    );
  }
  const tested = `the ${plural(summary.rows.test, 'test row')}`;
  const [where, over] = {
    outOfBag: ["each tree's out-of-bag rows", 'trees'],
    test: isForest ? [`${tested}, tree by tree`, 'trees'] : [tested, 'shuffles'],
    crossValidated: ['each cross-validation fold, with the model retrained without it', 'folds'],
  }[rows];
  return (
    `How much worse the predictions get when a column is shuffled in ${where}, ` +
    `± one standard error over the ${over}. Correlated columns share their importance.`
  );
}

interface ImportanceProps extends ViewProps {
  job: JobState<ImportanceResult>;
  method: ImportanceMethod;
  setMethod: (method: ImportanceMethod) => void;
}

export function ImportanceSection({ job, method, setMethod, ...props }: ImportanceProps) {
  const { summary } = props;
  const { result } = job;
  const picker = (
    <Segmented<ImportanceMethod> label="Importance by" value={method} options={METHODS} onChange={setMethod} />
  );
  return (
    <Section
      title="Which columns matter"
      description={result && describeImportance(result.rows, summary)}
      actions={picker}
    >
      <JobStatus job={job} label="Measuring importance" />
      {result && (
        <Dimmed when={job.stale}>
          <ImportanceChart summary={summary} result={result} />
        </Dimmed>
      )}
      {result && <TopColumns {...props} />}
    </Section>
  );
}

export function ImportanceChart({ summary, result }: { summary: TrainResult; result: ImportanceResult }) {
  const [showsAll, setShowsAll] = useState(false);
  const [wanted, open] = useState<string | null>(null);
  const divisible = result.columns.filter(({ parts }) => parts);
  const opened = divisible.find(({ name }) => name === wanted);
  const bars = opened?.parts ?? result.columns;
  const scale =
    result.rows === 'train'
      ? { ...IMPURITY_SCALE, ...(KINDS[summary.model.kind].hasRounds && { title: 'Share of the gain' }) }
      : importanceScale(summary.task);
  return (
    <>
      <PartsPicker columns={divisible.map(({ name }) => name)} opened={opened?.name ?? null} onOpen={open} />
      {summary.model.depth === 0 ? (
        <p>The model makes no split, so no column matters to it.</p>
      ) : (
        <Chart
          label="Importance of the columns"
          spec={(frame) => importanceBars(bars.slice(0, showsAll ? undefined : FIRST_BARS), scale, frame)}
          inputs={[bars, showsAll]}
        />
      )}
      {result.isEarly && <p class="muted">This is an estimate from the first of the trees.</p>}
      {bars.length > FIRST_BARS && (
        <Button kind="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll
            ? `Show the leading ${FIRST_BARS}`
            : `Show all ${formatCount(bars.length)} ${opened ? 'features' : 'columns'}`}
        </Button>
      )}
    </>
  );
}
