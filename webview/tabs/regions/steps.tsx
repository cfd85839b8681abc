import type { StepCurve, StepCurves } from '../../../src/core/explain/regions/step-curves';
import { formatNumber } from '../../../src/core/numbers';
import { Chart } from '../../shared/charts/chart';
import { Checkbox, Dimmed, JobStatus, Section } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { showPoint } from '../../shared/selection';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { type Holding, PlaneNotes, useHolding } from './notes';
import { ColumnPicks } from './parts';
import { curveLooks, stepsChart } from './steps-chart';

const MOST_DEPTHS = 12;
const FIRST_DEPTHS = [1, 3, 10];
const ERROR_DIGITS = 7;

/** This table also serves as the chart's legend. */
function ErrorTable({ curves }: { curves: StepCurve[] }) {
  const hasTest = curves.some(({ errors }) => errors.test !== null);
  return (
    <table class="slice-errors" aria-label="Mean squared errors">
      <thead>
        <tr>
          <th scope="col">Mean squared error</th>
          <th scope="col">training</th>
          {hasTest && <th scope="col">test</th>}
        </tr>
      </thead>
      <tbody>
        {curveLooks(curves).map(({ label, color, dashes }, index) => (
          <tr>
            <th scope="row">
              <svg width="28" height="8" aria-hidden="true">
                <path d="M0 4H28" stroke={color} stroke-width="2.5" stroke-dasharray={dashes.join(' ')} />
              </svg>{' '}
              {label}
            </th>
            {[curves[index].errors.train, curves[index].errors.test].map(
              (error) => error !== null && <td>{formatNumber(error, ERROR_DIGITS)}</td>,
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Drawing({
  steps,
  title,
  seed,
  holding,
}: {
  steps: StepCurves;
  title: string;
  seed: number;
  holding: Holding;
}) {
  const { cloud, curves, held } = steps;
  if (cloud.points.length === 0) return <p>No row has a value in this column; choose another.</p>;
  const notes = [
    cloud.points.some(({ test }) => test) && 'Test rows are hollow.',
    curves.some(({ exact }) => !exact) && 'A curve with too many steps to draw follows a fine grid.',
    held.length > 0 && 'The errors are those of the whole model, on every column.',
  ];
  return (
    <>
      <Chart<{ row: number }>
        label={title}
        spec={(frame) => stepsChart(steps, frame)}
        inputs={[steps]}
        keys={curveLooks(curves)}
        onClick={showPoint}
      />
      {curves.length > 0 && <ErrorTable curves={curves} />}
      <PlaneNotes plane={steps} seed={seed} holding={holding} notes={notes} />
    </>
  );
}

type StepsProps = ViewProps & { columns: string[]; compares: 'depths' | 'models' };

export function RegionsSteps({ experiment, summary, columns, compares }: StepsProps) {
  const [savedColumn, setColumn] = useSavedState<string | null>('regions.column', null);
  const column = columns.find((name) => name === savedColumn) ?? columns[0];
  const deepest = Math.max(1, Math.min(MOST_DEPTHS, summary.depth.grown));
  const offered = Array.from({ length: deepest }, (_, index) => index + 1);
  const [wanted, setWanted] = useSavedState('regions.depths', FIRST_DEPTHS);
  const depths = offered.filter((depth) => wanted.some((other) => Math.min(other, deepest) === depth));
  const toggle = (depth: number, on: boolean) =>
    setWanted(on ? [...depths, depth] : depths.filter((other) => other !== depth));

  const byDepth = compares === 'depths' && !summary.rounds;
  const holding = useHolding();
  const job = useJob('steps', { experiment, column, depths: byDepth ? depths : null, holds: holding.holds });
  const { maxDepth } = summary.settings;
  const trees = maxDepth === null ? 'One fully grown tree' : `One tree of depth ${maxDepth}`;
  const [title, description] = summary.rounds
    ? [
        'Steps round by round',
        'The prediction starts flat, and each round moves it towards the rows. Drag Rounds to watch.',
      ]
    : byDepth
      ? [
          'Steps at several depths',
          `What the ${summary.model.kind} predicts along one column. Deeper means more steps, until they chase single points.`,
        ]
      : ['Tree against forest', `${trees}, and forests that average such trees, which smooths the steps.`];
  return (
    <Section title={title} description={description}>
      <div class="slice-picks">
        <ColumnPicks names={columns} picks={[{ label: 'Column', value: column, onChange: setColumn }]} />
      </div>
      {byDepth && (
        <div class="chart-legend" role="group" aria-label="Depths">
          <span class="muted">Depths</span>
          {offered.map((depth) => (
            <Checkbox label={String(depth)} value={depths.includes(depth)} onChange={(on) => toggle(depth, on)} />
          ))}
        </div>
      )}
      <JobStatus job={job} label="Tracing the curves" />
      {job.result && (
        <Dimmed when={job.stale}>
          <Drawing steps={job.result} title={title} seed={experiment.seed} holding={holding} />
        </Dimmed>
      )}
    </Section>
  );
}
