import { useState } from 'preact/hooks';
import { formatCount } from '../../src/core/numbers';
import type { JobResult } from '../../src/jobs/job-table';
import { Button, Checkbox } from '../shared/components';
import type { ControlProps } from '../shared/view';
import { SettingsGroup } from './group';
import { columnPatch } from './patches';

export type Columns = JobResult<'inspect'>['columns'];

const FILTER_FROM = 9;

export function ColumnSettings({ experiment, summary, change, columns }: ControlProps & { columns: Columns }) {
  const [filter, setFilter] = useState('');
  const split = summary?.split ?? { by: experiment.splitBy, column: experiment.splitColumn };
  const candidates = columns.filter(
    ({ name }) =>
      name !== experiment.target &&
      name !== experiment.exposure &&
      name !== experiment.weight &&
      (name !== split.column || split.by === 'time'),
  );
  const byDefault = summary?.features ?? candidates.filter(({ leftOut }) => !leftOut).map(({ name }) => name);
  const used = new Set(experiment.features ?? [...byDefault, ...experiment.include]);
  for (const name of experiment.exclude) used.delete(name);
  const matches = candidates.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const useOnly = (features: string[] | undefined) => change({ features, exclude: [], include: [] });

  return (
    <SettingsGroup
      title={`Columns (${formatCount(candidates.filter(({ name }) => used.has(name)).length)} of ${formatCount(candidates.length)})`}
    >
      <div class="column-tools">
        {candidates.length >= FILTER_FROM && (
          <input
            type="search"
            aria-label="Filter columns"
            placeholder="Filter"
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        )}
        <Button
          kind="link"
          title="Use the columns listed and no others"
          onClick={() => useOnly(matches.map(({ name }) => name))}
        >
          {filter ? 'Only these' : 'All'}
        </Button>
        <Button kind="link" title="Clear every column, to pick a few" onClick={() => useOnly([])}>
          None
        </Button>
        <Button kind="link" title="Use the columns that are safe to learn from" onClick={() => useOnly(undefined)}>
          Default
        </Button>
      </div>
      <div class="settings-list">
        {matches.map(({ name, type, missing, leftOut }) => (
          <div key={name} class="column-choice">
            <Checkbox
              label={name}
              hint={name}
              value={used.has(name)}
              onChange={(value) => change(columnPatch(experiment, name, value))}
            />
            <span class="muted">
              {missing > 0 && `${formatCount(missing)} missing, `}
              {leftOut?.replace('-', ' ') ?? type}
            </span>
          </div>
        ))}
        {filter && matches.length === 0 && <p class="muted">No column has that in its name.</p>}
      </div>
    </SettingsGroup>
  );
}
