import type { ModelSettings } from '../../model/model';
import type { TrainingSet } from '../../prepare/features/training-set';
import { ClassHistogram } from './class-histogram';
import type { Histogram } from './histogram';
import { MedianHistogram } from './median-histogram';
import { PoissonHistogram } from './poisson-histogram';
import { isSummable, SumHistogram } from './sum-histogram';

export function histogramFor(set: TrainingSet, settings: ModelSettings): Histogram {
  const { criterion, minLeaf } = settings;
  if (criterion === 'absolute-error') return new MedianHistogram(set.y, minLeaf);
  if (criterion === 'poisson') return new PoissonHistogram(set.y, minLeaf);
  const summable = set.classCount === 0 || (set.classCount === 2 && isSummable(settings));
  return summable ? new SumHistogram(set.y, minLeaf) : new ClassHistogram(set, settings);
}
