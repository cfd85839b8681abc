import type { Dependence } from '../../../src/core/explain/regions/dependence';
import { formatCount } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { Chart } from '../../shared/charts/chart';
import { shapeKeys, ShapeLegend } from '../../shared/charts/shape-legend';
import { classColor } from '../../shared/colors';
import { Dimmed, JobStatus, Section, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { showPoint } from '../../shared/selection';
import { useFeatures } from '../../shared/use-features';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { ColumnPicks } from '../regions/parts';
import { dependenceChart } from './dependence-chart';

const ALL_CLASSES = -1;

function caption({ rows, curves, thinned, type, values }: Dependence, allClasses: boolean, seed: number): string {
  const training = plural(rows.training, 'training row');
  const sample =
    rows.averaged < rows.training
      ? `a random ${formatCount(rows.averaged)} of ${training} (seed ${seed})`
      : `all ${training}`;
  const [marks, thinning] =
    type === 'category'
      ? ['ticks', `Only the ${plural(values.length, 'most common level')} are shown.`]
      : ['lines', 'The values tried are quantiles, from the 1st to the 99th percentile.'];
  return [
    `In bold, the mean of ${sample}.`,
    !allClasses && `The grey ${marks} are ${formatCount(curves.length)} of them, one by one.`,
    thinned && thinning,
    'Where columns are correlated, some of these altered rows could not occur.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** `columns` are the model's columns, the most important first. */
export function DependenceSection({ experiment, summary, columns }: ViewProps & { columns: string[] }) {
  const { classes, positive, target } = summary;
  const names = [...new Set([...columns, ...summary.features])].filter((name) => summary.features.includes(name));
  const [savedColumn, setColumn] = useSavedState<string | null>('dependence.column', null);
  const column = names.find((name) => name === savedColumn) ?? names[0];
  const { choices } = useFeatures(experiment, summary);
  const parts = choices?.filter((choice) => choice.column === column).map(({ name }) => name) ?? [];
  const [savedPart, setPart] = useSavedState<string | null>('dependence.part', null);
  const part = parts.find((name) => name === savedPart) ?? parts.at(0);

  const outputs = classes.map((label, value) => ({ value, label }));
  if (classes.length > 2) outputs.push({ value: ALL_CLASSES, label: 'All classes' });
  const [savedOutput, setOutput] = useSavedState<number | null>('dependence.output', null);
  const output =
    outputs.find(({ value }) => value === savedOutput)?.value ?? (positive === null ? 0 : classes.indexOf(positive));
  const allClasses = output === ALL_CLASSES;
  const stepped = summary.model.trees === 1;

  const job = useJob(
    'dependence',
    part === undefined ? null : { experiment, column: part, output: Math.max(0, output) },
  );
  const { result } = job;
  const keys = classes.map((label, index) => ({ label, color: classColor(index, classes.length) }));
  return (
    <Section
      title="Partial dependence"
      description="How the prediction moves when one column is changed and the rest of each row stays as it is."
    >
      <div class="slice-picks">
        <ColumnPicks names={names} picks={[{ label: 'Column', value: column, onChange: setColumn }]} />
        {part !== undefined && parts.length > 1 && (
          <Select
            label="Feature"
            value={part}
            options={parts.map((value) => ({ value, label: value }))}
            onChange={setPart}
          />
        )}
        {classes.length > 0 && <Select label="Class" value={output} options={outputs} onChange={setOutput} />}
      </div>
      <JobStatus job={job} label="Varying the column" />
      {result?.values.length === 0 && <p>No value of this column is common enough in the training rows to be tried.</p>}
      {result && result.values.length > 0 && (
        <Dimmed when={job.stale}>
          {allClasses && <ShapeLegend title={target} keys={keys} />}
          <Chart<{ row: number }>
            label={`Partial dependence on ${result.column}`}
            spec={(frame) => dependenceChart(result, { allClasses, stepped }, frame)}
            inputs={[result, allClasses, stepped]}
            keys={allClasses ? shapeKeys({ title: target, keys }) : undefined}
            onClick={showPoint}
          />
          <p class="muted slice-caption">{caption(result, allClasses, experiment.seed)}</p>
        </Dimmed>
      )}
    </Section>
  );
}
