import type { Model } from '../model/model';
import type { FeatureProfile } from '../predict/profiles';
import { notationOf } from '../table/notation';

/** Formats 1 to 3 did not mark years and codes, so this infers them from feature ranges and the nodes' means. */
export function withNotation(model: Model, profiles: FeatureProfile[]): Model {
  const { target, trees } = model;
  const features = model.features.map((feature, index) => {
    const { notation } = notationOf({ name: feature.name, values: profiles[index].range ?? [] });
    return feature.type === 'number' && notation ? { ...feature, isUngrouped: true } : feature;
  });
  const means = target.task === 'regression' ? trees[0].value.map(Math.round) : [];
  return { ...model, features, target: { ...target, ...notationOf({ name: target.name, values: means }) } };
}
