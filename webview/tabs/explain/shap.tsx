import { useState } from 'preact/hooks';
import type { ShapOutput, ShapSummary } from '../../../src/core/explain/shap/shap-summary';
import { formatCount } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { Chart } from '../../shared/charts/chart';
import { shapeKeys, ShapeLegend } from '../../shared/charts/shape-legend';
import { classColor } from '../../shared/colors';
import { Button, Dimmed, JobStatus, Section, Segmented, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { type JobState, useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { PartsPicker } from './parts';
import { beeswarmChart, DOT_LOOKS, dotLook, shapSizeChart } from './shap-charts';
import { outputWords } from './words';

const KINDS = [
  { value: 'swarm', label: 'Beeswarm' },
  { value: 'sizes', label: 'Mean absolute' },
] as const;
type Kind = (typeof KINDS)[number]['value'];

const FIRST_SECONDS = 10;

function legendOf({ target: { name, classes }, output, columns }: ShapSummary, isSwarm: boolean) {
  if (output === 'all') {
    return { title: name, keys: classes.map((label, index) => ({ label, color: classColor(index, classes.length) })) };
  }
  if (!isSwarm) return null;
  const drawn = new Set(columns.flatMap(({ dots }) => dots.map(({ shade }) => dotLook(shade))));
  return { title: "Column's value", keys: DOT_LOOKS.filter((look) => drawn.has(look)) };
}

function describe({ target, output, link }: ShapSummary, isSwarm: boolean): string {
  const words = outputWords(target, output === 'all' ? 0 : output, link);
  const subject = output === 'all' ? `each class's ${words.quantity}` : `the ${words.subject}`;
  const reading = isSwarm
    ? `A dot is a row, placed by how far that column moves ${subject} from the average. Click one to see its reasons.`
    : `How far each column moves ${subject}, up or down, on average.`;
  return words.note ? `${reading} ${words.note}` : reading;
}

export function ShapSection({ experiment, summary, onPick }: ViewProps & { onPick: (row: number) => void }) {
  const { classes, positive } = summary;
  const [kind, setKind] = useSavedState<Kind>('explain.shap', 'swarm');
  const [savedClass, setClass] = useSavedState<string | null>('explain.class', null);
  const [seconds, setSeconds] = useState(FIRST_SECONDS);
  const offersAll = kind === 'sizes' && classes.length > 2;
  const usual = offersAll ? 'all' : Math.max(0, classes.indexOf(positive ?? ''));
  const output = savedClass !== null && classes.includes(savedClass) ? classes.indexOf(savedClass) : usual;
  const [opened, open] = useState<string | null>(null);
  const job = useJob('shapSummary', { experiment, output, seconds, opened: opened ?? undefined });
  const { result } = job;
  const isSwarm = kind === 'swarm' && result?.output !== 'all';
  const legend = result && legendOf(result, isSwarm);

  const options = classes.map((label, value) => ({ value, label }));
  const pickKind = (picked: Kind) => {
    setKind(picked);
    if (picked === 'sizes' && classes.length > 2) setClass(null);
  };
  const actions = (
    <>
      <Segmented<Kind> label="SHAP chart" value={kind} options={KINDS} onChange={pickKind} />
      {classes.length > 0 && (
        <Select<ShapOutput>
          label="Class"
          value={output}
          options={offersAll ? [{ value: 'all', label: 'All classes' }, ...options] : options}
          onChange={(picked) => setClass(picked === 'all' ? null : classes[picked])}
        />
      )}
    </>
  );
  return (
    <Section title="SHAP values" description={result && describe(result, isSwarm)} actions={actions}>
      {(!result || job.stale || job.error) && <JobStatus job={job} label="Explaining rows" />}
      {result && (
        <Dimmed when={job.stale}>
          <PartsPicker columns={result.divisible} opened={result.opened} onOpen={open} />
          {legend && <ShapeLegend {...legend} />}
          {result.columns.length === 0 ? (
            <p>No column moves the prediction for these rows.</p>
          ) : (
            <Chart<{ row: number }>
              label={isSwarm ? 'SHAP values of each row' : 'Mean absolute SHAP values'}
              spec={(frame) => (isSwarm ? beeswarmChart : shapSizeChart)(result, frame)}
              inputs={[result, isSwarm]}
              keys={legend ? shapeKeys(legend) : []}
              onClick={isSwarm ? ({ row }) => row !== undefined && onPick(row) : undefined}
            />
          )}
          <SampleSize job={job} result={result} seed={experiment.seed} allowMore={() => setSeconds(3 * seconds)} />
        </Dimmed>
      )}
    </Section>
  );
}

interface SampleProps {
  job: JobState<ShapSummary>;
  result: ShapSummary;
  seed: number;
  allowMore: () => void;
}

function SampleSize({
  job,
  result: { rows, mostRows, trainingRows, columns, columnCount, opened },
  seed,
  allowMore,
}: SampleProps) {
  const noun = opened === null ? 'column' : 'feature';
  const training = plural(trainingRows, 'training row');
  const sample =
    rows.length < trainingRows
      ? `a random ${formatCount(rows.length)} of ${training} (seed ${seed})`
      : `all ${training}`;
  return (
    <p class="muted">
      From {sample}
      {job.pending ? ' so far. ' : '. '}
      {columns.length > 0 &&
        columns.length < columnCount &&
        `The other ${plural(columnCount - columns.length, `${noun} has`, `${noun}s have`)} less effect or none. `}
      {rows.length < mostRows && (
        <Button kind="link" onClick={job.pending ? job.cancel : job.cancelled ? job.retry : allowMore}>
          {job.pending ? 'Stop' : 'Explain more rows'}
        </Button>
      )}
    </p>
  );
}
