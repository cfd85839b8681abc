import type { Experiment } from '../experiment';
import type { Sample } from '../prepare/problem';
import { withoutParts } from '../table/part';

/** The experiment's `topColumns` record; null if there is none or the model uses a column outside it. */
export function topColumnsInForce({ topColumns }: Experiment, { columns }: Sample): Experiment['topColumns'] | null {
  return topColumns && withoutParts(columns).every(({ name }) => topColumns.kept.includes(name)) ? topColumns : null;
}
