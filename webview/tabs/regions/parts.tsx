import '../../../media/styles/regions.css';
import { Select, useColumnFilter } from '../../shared/components';

interface ColumnPicksProps {
  names: string[];
  picks: { label: string; value: string; onChange: (name: string) => void }[];
}

/** A list of columns for each pick, and a filter where the lists would be too long. */
export function ColumnPicks({ names, picks }: ColumnPicksProps) {
  const chosen = picks.map(({ value }) => value);
  const { options, filterBox } = useColumnFilter(names, chosen);
  return (
    <>
      {picks.map((pick) => (
        <Select {...pick} options={options} />
      ))}
      {filterBox}
    </>
  );
}
