import '../../../media/styles/regions.css';
import { Select } from '../../shared/components';

interface PartsPickerProps {
  /** The columns that have parts. */
  columns: string[];
  opened: string | null;
  onOpen: (column: string | null) => void;
}

/** Turns a chart of the columns into one of a date's or a text's parts. */
export function PartsPicker({ columns, opened, onOpen }: PartsPickerProps) {
  if (columns.length === 0) return null;
  const options = [
    { value: null, label: 'Whole columns' },
    ...columns.map((value) => ({ value, label: `Features from ${value}` })),
  ];
  return (
    <div class="slice-picks">
      <Select<string | null> label="Show" value={opened} options={options} onChange={onOpen} />
    </div>
  );
}
