import type { Experiment } from '../experiment';
import type { Sample } from '../prepare/problem';
import { withoutParts } from '../table/part';

/** The record of keeping the top columns, while the model uses none but those. */
export function topColumnsInForce({ topColumns }: Experiment, { columns }: Sample): Experiment['topColumns'] | null {
  return topColumns && withoutParts(columns).every(({ name }) => topColumns.kept.includes(name)) ? topColumns : null;
}
