import { useState } from 'preact/hooks';
import '../../media/styles/regions.css';
import { plural } from '../../src/core/words';
import { classShape } from '../charts/class-shapes';
import { Select } from '../components';
import type { Key } from '../pictures/picture';
import { namesToOffer } from './data-patches';

const MOST_OFFERED = 200;

interface ColumnPicksProps {
  names: string[];
  picks: { label: string; value: string; onChange: (name: string) => void }[];
}

/** A list of columns for each pick, and a filter where the lists would be too long. */
export function ColumnPicks({ names, picks }: ColumnPicksProps) {
  const [filter, setFilter] = useState('');
  const chosen = picks.map(({ value }) => value);
  const options = namesToOffer(names, chosen, filter, MOST_OFFERED).map((name) => ({ value: name, label: name }));
  return (
    <>
      {picks.map((pick) => (
        <Select {...pick} options={options} />
      ))}
      {names.length > MOST_OFFERED && (
        <input
          type="search"
          aria-label="Narrow the list of columns"
          placeholder={`Showing ${MOST_OFFERED} of ${plural(names.length, 'column')}; type to find others`}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
    </>
  );
}

/** The legend of a saved picture, for classes in their own order. */
export const shapeKeys = (classes: Key[]): Key[] =>
  classes.map(({ label, color }, index) => ({ label: `${classShape(index).glyph} ${label}`, color }));

export function ClassLegend({ target, classes }: { target: string; classes: Key[] }) {
  return (
    <ul class="slice-legend" aria-label="Legend">
      <li class="muted">{target}:</li>
      {classes.map(({ label, color }, index) => (
        <li>
          <span style={{ color }} aria-hidden="true">
            {classShape(index).glyph}
          </span>{' '}
          {label}
        </li>
      ))}
    </ul>
  );
}
