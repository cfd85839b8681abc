import '../../../media/styles/regions.css';
import { Select } from '../../shared/components';

interface PartsPickerProps {
  /** The columns that have parts. */
  columns: string[];
  opened: string | null;
  onOpen: (column: string | null) => void;
}

/** Switches a chart from whole columns to the features derived from one date or text column. */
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
