import { useState } from 'preact/hooks';
import type { ConfusionMatrix } from '../../../src/core/evaluate/confusion';
import { plural } from '../../../src/core/words';
import { Button, Select } from '../../shared/components';

interface CellPickerProps {
  classes: string[];
  matrix: ConfusionMatrix;
  /** The cell to offer first. */
  first: { actual: number; predicted: number };
  onPick: (actual: number, predicted: number) => void;
}

/** Picks a confusion matrix cell by its classes, for keyboard users and for cells too small to click. */
export function CellPicker({ classes, matrix, first, onPick }: CellPickerProps) {
  const [actual, setActual] = useState(first.actual);
  const [predicted, setPredicted] = useState(first.predicted);
  const options = classes.map((label, value) => ({ label, value }));
  const count = matrix[actual][predicted];
  return (
    <div class="evaluate-cell-picker">
      <Select label="Actual" value={actual} options={options} onChange={setActual} />
      <Select label="Predicted" value={predicted} options={options} onChange={setPredicted} />
      <Button disabled={count === 0} onClick={() => onPick(actual, predicted)}>
        {count === 0 ? 'No rows' : `Show ${plural(count, 'row')}`}
      </Button>
    </div>
  );
}
