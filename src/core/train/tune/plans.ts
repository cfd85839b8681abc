import { LEARNERS } from '../../learn/learners';
import type { ModelSettings } from '../../model/model';
import type { Plan } from '../cross-validation';

interface Plans {
  plans: Plan[];
  /** Where each model's scores are found. */
  places: { plan: number; stage: number }[];
}

/** One plan for each combination of the settings that do not nest, grown just large enough to hold its models. */
export function planFits(models: ModelSettings[]): Plans {
  const plans: Plan[] = [];
  const planOf = new Map<string, number>();
  const places = models.map((model) => {
    const { trees, maxDepth, minSplit, ccpAlpha } = model;
    const { nested } = LEARNERS[model.kind].tuning;
    const key = JSON.stringify({ ...model, ...Object.fromEntries(nested.map((name) => [name, null])) });
    const plan = planOf.get(key) ?? plans.push({ settings: { ...model, ccpAlpha: 0 }, stages: [] }) - 1;
    planOf.set(key, plan);
    const { settings, stages } = plans[plan];
    settings.trees = Math.max(settings.trees, trees);
    settings.minSplit = Math.min(settings.minSplit, minSplit);
    settings.maxDepth = settings.maxDepth === null || maxDepth === null ? null : Math.max(settings.maxDepth, maxDepth);
    return { plan, stage: stages.push({ trees, maxDepth: maxDepth ?? Infinity, minSplit, ccpAlpha }) - 1 };
  });
  return { plans, places };
}
