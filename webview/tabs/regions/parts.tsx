import { useState } from 'preact/hooks';
import '../../../media/styles/regions.css';
import { plural } from '../../../src/core/words';
import { Select } from '../../shared/components';
import { namesToOffer } from '../data/patches';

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
          aria-label="Filter the columns"
          placeholder={`Showing ${MOST_OFFERED} of ${plural(names.length, 'column')}; type to find others`}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
    </>
  );
}
