import type { Scored } from '../evaluate/scored';
import { decideClass } from '../model/model';
import type { Notated } from '../numbers';

/** What was predicted for one row. `actual` is null for a row that was neither trained nor tested on. */
export type RowOutcome =
  | { kind: 'class'; predicted: number; probability: number; actual: number | null }
  | ({ kind: 'number'; predicted: number; actual: number | null } & Notated);

/** Null if the row has no prediction, as when it is never out-of-bag. */
export function outcomeAt({ target, decision, y, predictions }: Scored, position: number): RowOutcome | null {
  const actual = Number.isNaN(y[position]) ? null : y[position];
  const offset = position * Math.max(1, target.classes.length);
  if (Number.isNaN(predictions[offset])) return null;
  const { notation } = target;
  if (target.task === 'regression')
    return { kind: 'number', predicted: predictions[offset], actual, ...(notation && { notation }) };
  const predicted = decideClass(target, decision, predictions, offset);
  return { kind: 'class', predicted, probability: predictions[offset + predicted], actual };
}

export const isWrong = (outcome: RowOutcome | null): boolean =>
  outcome?.kind === 'class' && outcome.actual !== null && outcome.predicted !== outcome.actual;

/** Lowest for the most confident mistake or the largest error, and highest for the most confident correct answer. */
export function merit(outcome: RowOutcome | null): number {
  if (!outcome || outcome.actual === null) return Infinity;
  if (outcome.kind === 'number') return -Math.abs(outcome.actual - outcome.predicted);
  return isWrong(outcome) ? -1 - outcome.probability : outcome.probability;
}
