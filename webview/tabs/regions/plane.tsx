import { KINDS } from '../../../src/core/kinds';
import type { FeatureChoice, Regions } from '../../../src/core/explain/regions/regions';
import { listOf, quoted } from '../../../src/core/words';
import { Chart } from '../../shared/charts/chart';
import { rampKeys, RampLegend } from '../../shared/charts/ramp-legend';
import { rampSpan, regionsChart } from './regions-chart';
import { shapeKeys, ShapeLegend } from '../../shared/charts/shape-legend';
import { Dimmed, JobStatus, NumberField, Section, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { showPoint } from '../../shared/selection';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { groupKeys } from '../data/legend';
import { useOneClass } from '../data/one-class';
import { type Holding, PlaneNotes, useHolding } from './notes';
import { ColumnPicks } from './parts';

const SUBJECTS = [
  { value: false, label: 'The whole forest' },
  { value: true, label: 'One of its trees' },
];

function Drawing({ regions, seed, holding }: { regions: Regions; seed: number; holding: Holding }) {
  const { cloud, classes, exact, patches, held } = regions;
  const { shown, picker } = useOneClass(cloud);
  if (cloud.points.length === 0) return <p>No row has a value in both columns; choose another pair.</p>;
  const title = cloud.target;
  const legend =
    classes.length > 0
      ? { title, keys: groupKeys(cloud.groups) }
      : { title, notation: cloud.notation, range: rampSpan(regions) };
  const drawn = new Set(patches.map(({ predicted }) => predicted?.index));
  const absent = classes.filter((_, index) => !drawn.has(index)).map(quoted);
  const notes = [
    held.length > 0 &&
      absent.length > 0 &&
      `With the other columns held at these values, no region predicts ${listOf(absent, 'or', 3)}.`,
    cloud.points.some(({ test }) => test) && 'Test rows are ringed.',
    !exact && 'There are too many splits to draw each one, so boundaries follow a fine grid.',
  ];
  return (
    <>
      {legend.keys ? <ShapeLegend {...legend} /> : <RampLegend {...legend} />}
      <Chart<{ row: number }>
        label="Decision regions"
        spec={(frame) => regionsChart({ ...regions, cloud: shown }, frame)}
        inputs={[regions, shown]}
        keys={legend.keys ? shapeKeys(legend) : rampKeys(legend)}
        onClick={showPoint}
      />
      {picker}
      <PlaneNotes plane={regions} seed={seed} holding={holding} notes={notes} />
    </>
  );
}

/** `choices` are the model's features, the most informative first. */
export function RegionsPlane({ experiment, summary, choices }: ViewProps & { choices: FeatureChoice[] }) {
  const [saved, save] = useSavedState<string[]>('regions.axes', []);
  const columns = choices.map(({ name }) => name);
  // Prefer the best features of two different columns to two features of one column.
  const firsts = choices.filter(({ column }, at) => column !== choices[at - 1]?.column);
  const best = (firsts.length > 1 ? firsts : choices).slice(0, 2);
  const inFileOrder = summary.features
    .flatMap((name) => best.filter(({ column }) => column === name))
    .map(({ name }) => name);
  // A saved column may have left the model since.
  const axes = [...new Set([...saved.filter((name) => columns.includes(name)), ...inFileOrder])].slice(0, 2);
  const picks = axes.map((value, axis) => ({
    label: axis === 0 ? 'X axis' : 'Y axis',
    value,
    onChange: (name: string) => save(name === axes[1 - axis] ? axes.toReversed() : axes.with(axis, name)),
  }));

  // One boosted tree is a correction, and predicts nothing by itself.
  const trees = KINDS[summary.model.kind].hasRounds ? 1 : summary.model.trees;
  const [wantsOne, setWantsOne] = useSavedState('regions.oneTree', false);
  const [index, setIndex] = useSavedState('regions.tree', 0);
  const tree = wantsOne && trees > 1 ? Math.min(index, trees - 1) : null;
  const holding = useHolding();
  const job = useJob('regions', { experiment, across: axes[0], up: axes.at(1) ?? null, tree, holds: holding.holds });

  const description =
    summary.task === 'regression'
      ? 'The background is the number that the model predicts there, and each point has the colour of its true value.'
      : 'The background is the predicted class, fainter where the model is less sure. Points show their true class.';
  return (
    <Section title="Decision regions" description={description}>
      <div class="slice-picks">
        <ColumnPicks names={columns} picks={picks} />
        {trees > 1 && <Select label="Show" value={wantsOne} options={SUBJECTS} onChange={setWantsOne} />}
        {tree !== null && (
          <NumberField
            label="Tree number"
            required
            min={1}
            max={trees}
            value={tree + 1}
            onChange={(number) => setIndex(number - 1)}
          />
        )}
      </div>
      <JobStatus job={job} label="Finding the regions" />
      {job.result && (
        <Dimmed when={job.stale}>
          <Drawing regions={job.result} seed={experiment.seed} holding={holding} />
        </Dimmed>
      )}
    </Section>
  );
}
