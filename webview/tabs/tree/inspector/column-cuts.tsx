import { useState } from 'preact/hooks';
import type { Criterion } from '../../../../src/core/criteria';
import type { Edit } from '../../../../src/core/experiment';
import type { CriterionPoint, NodeColumn } from '../../../../src/core/explain/nodes/node-column';
import { formatCount } from '../../../../src/core/numbers';
import { listOf, plural } from '../../../../src/core/words';
import type { JobInput } from '../../../../src/jobs/job-table';
import type { TrainResult } from '../../../../src/jobs/train/train';
import { Chart } from '../../../shared/charts/chart';
import { rampKeys, RampLegend } from '../../../shared/charts/ramp-legend';
import { Button, Dimmed, JobStatus, Section, Select } from '../../../shared/components';
import { useJob } from '../../../shared/use-job';
import { editAt } from './edits';
import { CRITERION_LABELS, criterionChart, formatImpurity, meanRange, nodeBarsChart } from './node-charts';

const CLASS_CRITERIA = (['gini', 'entropy', 'misclassification'] as const).map((value) => ({
  value,
  label: CRITERION_LABELS[value],
}));

interface ColumnCutsProps {
  place: JobInput<'nodeSplits'>;
  summary: TrainResult;
  column: string;
  /** The columns and parts to choose from. */
  features: string[];
  onColumn: (column: string) => void;
  force: ((edit: Edit) => void) | null;
}

/** One column of a node: its distribution, and a criterion against each of its thresholds. */
export function ColumnCuts({ place, summary, column, features, onColumn, force }: ColumnCutsProps) {
  const { classes, settings, target } = summary;
  const [picked, setPicked] = useState<Criterion | null>(null);
  const criterion = (classes.length > 0 && picked) || settings.criterion;
  const job = useJob('nodeColumn', { ...place, column, criterion });
  const shown = job.result;
  const ramp =
    classes.length === 0 && shown?.bars.length
      ? { title: `Mean ${target}`, notation: shown.targetNotation, range: meanRange(shown) }
      : null;
  // Ignore clicks while the result is stale, since the curve may belong to another node.
  const cutAt = (threshold?: number) => {
    if (shown && !job.stale && threshold !== undefined) force?.(editAt(place.path, shown, { threshold }));
  };
  return (
    <Section title="Where to split">
      <div class="inspector-fields">
        <Select
          label="Column"
          value={column}
          options={features.map((value) => ({ value, label: value }))}
          onChange={onColumn}
        />
        {classes.length > 0 && (
          <Select<Criterion> label="Criterion" value={criterion} options={CLASS_CRITERIA} onChange={setPicked} />
        )}
      </div>
      <JobStatus job={job} label="Trying each threshold" />
      {shown && (
        <Dimmed when={job.stale}>
          {ramp && <RampLegend {...ramp} />}
          {shown.bars.length > 0 && (
            <Chart
              label={`Distribution of ${shown.column} in the node`}
              spec={(frame) => nodeBarsChart(shown, { name: target, classes }, frame)}
              inputs={[shown]}
              keys={ramp ? rampKeys(ramp) : []}
            />
          )}
          {shown.curve.length > 0 && (
            <Chart<CriterionPoint>
              label={`${CRITERION_LABELS[shown.criterion]} against each threshold of ${shown.column}`}
              spec={(frame) => criterionChart(shown, force !== null, frame)}
              inputs={[shown]}
              onClick={force ? ({ threshold }) => cutAt(threshold) : undefined}
            />
          )}
          <p>{leastInWords(shown)}</p>
          <p class="muted">{notesOn(shown, force !== null)}</p>
          {force && shown.curve.length > 0 && (
            <CutPicker
              key={JSON.stringify([place.path, shown.column, shown.criterion, shown.thresholds])}
              column={shown}
              onCut={cutAt}
            />
          )}
        </Dimmed>
      )}
    </Section>
  );
}

function leastInWords({ criterion, minima, ties, unsplit }: NodeColumn): string {
  if (minima.length === 0) return 'This column has no threshold that could split these rows.';
  const name = CRITERION_LABELS[criterion].replace(/^[^G]/, (letter) => letter.toLowerCase());
  const [least, before] = [minima[0].impurity, unsplit].map(formatImpurity);
  if (least === before) return `No threshold lowers the ${name} from ${before}.`;
  const places = [
    ...minima.map(({ label }) => label),
    ...(ties > minima.length ? [`${formatCount(ties - minima.length)} more`] : []),
  ];
  return `The lowest ${name} is ${least}, at ${listOf(places)}; without a split, it is ${before}.`;
}

function notesOn({ type, curve, thresholds, missing }: NodeColumn, editable: boolean): string {
  if (curve.length === 0) return '';
  return [
    type === 'category' && 'Levels are ordered by the target before they are split.',
    curve.length < thresholds &&
      `There are ${formatCount(thresholds)} thresholds, so only the best in each small range is drawn.`,
    missing > 0 && `A missing value (${plural(missing, 'row')}) takes the better side.`,
    editable && 'Click the curve to split there.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Lets keyboard users pick one of the curve's thresholds, starting at the best. */
function CutPicker({ column, onCut }: { column: NodeColumn; onCut: (threshold: number) => void }) {
  const { curve, minima } = column;
  const [at, setAt] = useState(() => curve.findIndex(({ threshold }) => threshold === minima[0].threshold));
  const { threshold, label, impurity } = curve[Math.min(at, curve.length - 1)];
  const words = `${label}: ${formatImpurity(impurity)}`;
  return (
    <div class="cut-picker">
      <input
        type="range"
        aria-label="Threshold"
        aria-valuetext={words}
        max={curve.length - 1}
        value={at}
        onInput={(event) => setAt(event.currentTarget.valueAsNumber)}
      />
      <span title={words}>{words}</span>
      <Button onClick={() => onCut(threshold)}>Split here</Button>
    </div>
  );
}
