import { useState } from 'preact/hooks';
import type { ColumnDescription, ColumnRole } from '../../../src/core/describe/columns';
import { formatCount, formatShare } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { columnPatch, targetPatch } from '../../settings/patches';
import { MOST_LANES } from '../../shared/charts/data-encoding';
import { ShapeLegend } from '../../shared/charts/shape-legend';
import { Dimmed, IconButton, JobStatus, Section, Select } from '../../shared/components';
import { useDocument, useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { Bars } from './bars';
import { lanesOf } from './lanes';
import { chosenReading, overrideOf, readingPatch, READINGS } from './patches';

const PAGE = 25;

const REASONS: Partial<Record<ColumnRole, string>> = {
  'row-number': 'numbers the rows',
  identifier: 'an identifier',
  'free-text': 'free text',
  constant: 'never varies',
  'restates-target': 'restates the target',
  exposure: 'what the count is measured over',
  'splits-rows': 'divides training from test rows',
  'weights-rows': 'weights the rows',
};

type CellProps = Omit<ViewProps, 'summary'> & { column: ColumnDescription };

function TypeChoice({ column: { name, type }, experiment, change }: CellProps) {
  const override = overrideOf(experiment.columns, name);
  const options = READINGS.map((reading) => ({ value: reading.override, label: reading.label }));
  return (
    <Select
      label={`Type of ${name}`}
      value={chosenReading(type, override)?.override}
      options={override ? [...options, { value: undefined, label: 'Automatic' }] : options}
      onChange={(value) => change(readingPatch(experiment.columns, name, value))}
    />
  );
}

function RoleChoice({ column: { name, role }, experiment, change }: CellProps) {
  if (role === 'target') return <strong class="data-role">Target</strong>;
  if (role === 'exposure') return <span class="data-role">Exposure</span>;
  if (role === 'weights-rows') return <span class="data-role">Weight</span>;
  if (role === 'splits-rows') return <span class="data-role">Split column</span>;
  return (
    <Select
      label={`Role of ${name}`}
      value={role === 'feature' ? role : 'excluded'}
      options={[
        { value: 'feature', label: 'Feature' },
        { value: 'excluded', label: 'Left out' },
        { value: 'target', label: 'Target' },
      ]}
      onChange={(next) =>
        change(next === 'target' ? targetPatch(experiment, name) : columnPatch(experiment, name, next === 'feature'))
      }
    />
  );
}

export function ColumnList({ experiment, summary, change }: ViewProps) {
  const [query, setQuery] = useState({ filter: '', start: 0 });
  const [pickedLabel, setPickedLabel] = useSavedState<string | null>('data.class', null);
  const job = useJob('dataColumns', { experiment, ...query, count: PAGE });
  // Changes build on the newest experiment, so that a second one does not undo a first that is still training.
  const controls = { experiment: useDocument()?.experiment ?? experiment, change };
  const page = job.result;
  if (!page) return <JobStatus job={job} label="Describing the columns" />;

  const { start, matches, total, groups, columns } = page;
  const turn = (by: number) => setQuery({ ...query, start: start + by });
  const labels = groups.map(({ label }) => label);
  const picked = Math.max(0, labels.indexOf(pickedLabel ?? labels[0]));
  const lanes = lanesOf(groups, picked);
  const parts = summary.task === 'classification' ? 'class' : 'band of the target';
  const tools = total > 10 && (
    <>
      <input
        type="search"
        aria-label="Filter columns by name"
        placeholder="Filter"
        onInput={(event) => setQuery({ filter: event.currentTarget.value, start: 0 })}
      />
      {matches > PAGE && (
        <span class="data-pager">
          <IconButton icon="chevron-left" label="Previous columns" disabled={start === 0} onClick={() => turn(-PAGE)} />
          <span role="status">
            {formatCount(start + 1)}–{formatCount(start + columns.length)} of {formatCount(matches)}
          </span>
          <IconButton
            icon="chevron-right"
            label="Next columns"
            disabled={start + PAGE >= matches}
            onClick={() => turn(PAGE)}
          />
        </span>
      )}
    </>
  );
  return (
    <Section
      title={`${plural(total, 'column')}, ${plural(summary.rows.read, 'row')}`}
      description={
        `Bars count the ${plural(summary.rows.train, 'training row')} only, by ${parts}, each to its own scale. ` +
        'Missing values are counted in the whole file.'
      }
      actions={tools}
    >
      <JobStatus job={job} label="Describing the columns" />
      <Dimmed when={job.stale}>
        <div class="data-key">
          {groups.length > MOST_LANES && (
            <Select
              label="Class"
              value={picked}
              options={labels.map((label, value) => ({ label, value }))}
              onChange={(group) => setPickedLabel(labels[group])}
            />
          )}
          <ShapeLegend title={summary.target} keys={lanes} />
        </div>
        <ul class="data-columns" aria-label="Columns">
          {columns.map((column) => (
            <li key={column.name} class={column.role === 'target' || column.role === 'feature' ? '' : 'data-unused'}>
              <div class="data-name">
                <h3 title={column.name}>{column.name}</h3>
                <p class="muted">
                  {column.missing > 0
                    ? `${formatCount(column.missing)} missing (${formatShare(column.missing, summary.rows.read)})`
                    : 'none missing'}
                  {REASONS[column.role] && <span class="data-reason"> · {REASONS[column.role]}</span>}
                </p>
              </div>
              <TypeChoice column={column} {...controls} />
              <RoleChoice column={column} {...controls} />
              <Bars
                name={column.name}
                distribution={column.distribution}
                groups={groups}
                lanes={lanes}
                isTarget={column.role === 'target'}
              />
            </li>
          ))}
        </ul>
        {matches === 0 && <p class="muted">No column has that in its name.</p>}
      </Dimmed>
    </Section>
  );
}
