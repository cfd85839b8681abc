import { impurityImportance } from '../explain/importance/impurity-importance';
import type { Model } from '../model/model';
import type { Notice } from '../notice';
import { formatCount } from '../numbers';
import type { Runner } from '../parallel';
import { exceedsChance } from '../prepare/known-rows/chance';
import type { Sample } from '../prepare/problem';
import { isOrdered } from '../table/table';
import { plural, quoted } from '../words';
import { rangeInWords } from './form/fields';
import type { FeatureProfile } from './profiles';

/**
 * A column gets a warning only if it has this share of the `importance`. One row is enough if it lies `far` outside the
 * range, measured in widths of the range. Dates have lower limits, since models usually go stale with time.
 */
const LIMITS = { number: { importance: 0.05, far: 1 }, date: { importance: 0.01, far: 0.1 } };

/** Warns of important columns in which more rows lie outside the training range than chance would explain. */
export async function outsideRangeNotices(
  { model, profiles, trainingRows }: { model: Model; profiles: FeatureProfile[]; trainingRows: Uint32Array },
  { columns, rows }: Pick<Sample, 'columns' | 'rows'>,
  rowName: string,
  runner: Runner,
): Promise<Notice[]> {
  const found = model.features.flatMap((feature, index) => {
    const [column, profile] = [columns[index], profiles[index]];
    if (!isOrdered(column) || !profile.range || feature.part || feature.isIdle) return [];
    const [least, greatest] = profile.range;
    const { values } = column;
    let [count, farthest] = [0, 0];
    for (const row of rows) {
      const beyond = Math.max(least - values[row], values[row] - greatest);
      if (!(beyond > 0)) continue;
      count++;
      farthest = Math.max(farthest, beyond);
    }
    const limits = LIMITS[column.type];
    // A new row falls outside the range of n others with a chance of 2 / (n + 1) on average. Some samples have a much
    // narrower range, so three times that is allowed.
    const isNotable =
      exceedsChance(count, rows.length, 6 / (trainingRows.length + 1)) || farthest > limits.far * (greatest - least);
    return isNotable ? [{ feature, profile, count, limits }] : [];
  });
  if (found.length === 0) return [];
  const importance = new Map((await impurityImportance(model, runner)).map(({ name, mean }) => [name, mean]));
  return found
    .filter(({ feature, limits }) => (importance.get(feature.name) ?? 0) >= limits.importance)
    .map(({ feature, profile, count }) => ({
      code: 'outside-range',
      severity: 'warning',
      column: feature.name,
      count,
      message:
        `${formatCount(count)} of ${plural(rows.length, rowName)} ${count === 1 ? 'lies' : 'lie'} outside the training ` +
        `range of ${quoted(feature.name)}, ${rangeInWords(feature, profile)}; ` +
        "trees predict there what they predict at the range's edge.",
    }));
}
