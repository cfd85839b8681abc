import { useState } from 'preact/hooks';
import { plural } from '../../../src/core/words';
import { namesToOffer } from './names-to-offer';

const MOST_OFFERED = 200;

/** The options for a list of columns, and a search box that filters them if there are too many to show. */
export function useColumnFilter(names: string[], chosen: string[]) {
  const [filter, setFilter] = useState('');
  const options = namesToOffer(names, chosen, filter, MOST_OFFERED).map((name) => ({ value: name, label: name }));
  const filterBox = names.length > MOST_OFFERED && (
    <input
      type="search"
      aria-label="Filter the columns"
      placeholder={`Showing ${MOST_OFFERED} of ${plural(names.length, 'column')}; type to find others`}
      onInput={(event) => setFilter(event.currentTarget.value)}
    />
  );
  return { options, filterBox };
}
