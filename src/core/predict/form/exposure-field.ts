import { readNewCell } from '../../read/trained/new-rows';
import { isOrdered } from '../../table/table';
import type { TrainedColumn } from '../../table/trained-column';
import type { FormField } from './fields';
import type { FieldRemark } from './read-form';

/** The exposure starts at 1, so that the predicted count equals the rate. */
export const exposureField = ({ name }: TrainedColumn): FormField => ({
  name,
  type: 'number',
  typical: '1',
  range: '',
  levels: [],
});

export function readExposure(trained: TrainedColumn, text = ''): { amount: number; remark: FieldRemark | null } {
  const { column, notices } = readNewCell(trained, text.trim());
  const isRead = isOrdered(column) && !notices.some(({ severity }) => severity === 'warning');
  if (isRead && column.values[0] >= 0) return { amount: column.values[0], remark: null };
  return { amount: 1, remark: { kind: 'unreadable', message: 'Give a number, 0 or more. Until then, 1 is used.' } };
}
