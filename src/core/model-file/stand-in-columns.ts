import { onOwnScale } from '../predict/form/fields';
import { featureOf, isLeaf, thresholdOf, type Tree } from '../model/tree';
import type { Feature } from '../prepare/features/features';
import { sharedCodes } from '../shared-arrays';
import { packLevels } from '../table/levels';
import type { Column } from '../table/table';
import type { FeatureProfile } from '../predict/profiles';

/** The maximum relative difference between a printed threshold and the true one. */
const LEEWAY = 1e-7;

/**
 * Placeholder columns for describing a tree's splits when the model has no data. A threshold is printed as briefly as
 * its neighbouring values allow. Those are unknown here, so values very close to the threshold stand in.
 */
export function standInColumns(
  features: Feature[],
  profiles: FeatureProfile[],
  tree: Tree,
  incomplete: readonly string[],
): Column[] {
  const thresholds = features.map(() => new Set<number>());
  for (let node = 0; node < tree.size; node++) {
    if (isLeaf(tree, node)) continue;
    const index = featureOf(tree, node);
    if (features[index].type !== 'category') thresholds[index].add(thresholdOf(tree, node));
  }
  return features.map((feature, field): Column => {
    const { name, type } = feature;
    const base = { name, field, missing: Number(incomplete.includes(name)) };
    if (type === 'category') return { ...base, type, codes: sharedCodes(0, 0), levels: packLevels([]) };
    const neighbours = (threshold: number) =>
      type === 'date'
        ? [onOwnScale(feature, profiles[field], threshold)]
        : feature.isClock
          ? [threshold]
          : [threshold * (1 - LEEWAY), threshold * (1 + LEEWAY)];
    return {
      ...base,
      type,
      values: Float64Array.from([...thresholds[field]].filter(Number.isFinite).flatMap(neighbours)),
    };
  });
}
