import * as z from 'zod';
import type { Experiment } from '../experiment';
import type { Decision } from '../model/model';
import type { RocCurve } from './roc';

const cost = z.number({ error: 'a number above 0' }).positive({ error: 'a number above 0' });
const PERCENT = { error: 'a percentage above 0 and up to 100' };

export const aimsSchema = z.object({
  missCost: cost.default(1).describe('The cost of missing a row of the positive class.'),
  falseAlarmCost: cost.default(1).describe('The cost of wrongly picking another row.'),
  top: z.number(PERCENT).positive(PERCENT).max(100, PERCENT).default(10).describe('The percentage of rows to pick.'),
});

export type Aims = z.output<typeof aimsSchema>;
export type ThresholdRule = 'f1' | 'youden' | 'cost' | 'top';

export interface Suggestion {
  rule: ThresholdRule;
  threshold: number;
  /** The true positives and false positives at this threshold. */
  found: number;
  wrong: number;
  /** The mean cost per row of its misses and false alarms. */
  cost: number;
}

/** The probability of the positive class above which it is predicted. */
export function decisionThreshold({ threshold, classWeights }: Decision, positive: number): number {
  return threshold ?? (classWeights ? classWeights[1 - positive] / (classWeights[0] + classWeights[1]) : 0.5);
}

export const thresholdChoiceInForce = ({ threshold, thresholdChoice }: Experiment): Experiment['thresholdChoice'] =>
  thresholdChoice?.threshold === threshold ? thresholdChoice : undefined;

/** The middle of a gap, rounded to as few decimals as keep it inside. */
function roundBetween(low: number, high: number): number {
  for (let digits = 2; digits < 16; digits++) {
    const rounded = Number(((low + high) / 2).toFixed(digits));
    if (rounded > low && rounded < high) return rounded;
  }
  return low;
}

/** The best threshold by each rule; of equally good ones, the highest. */
export function suggestThresholds(curve: RocCurve, { missCost, falseAlarmCost, top }: Aims): Suggestion[] {
  const { positives, negatives, thresholds, truePositives, falsePositives } = curve;
  const merits: [ThresholdRule, (found: number, wrong: number) => number][] = [
    ['f1', (found, wrong) => (2 * found) / (found + wrong + positives)],
    ['youden', (found, wrong) => found * negatives - wrong * positives],
    ['cost', (found, wrong) => found * missCost - wrong * falseAlarmCost],
    ['top', (found, wrong) => -Math.abs(100 * (found + wrong) - top * (positives + negatives))],
  ];
  return merits.map(([rule, merit]) => {
    const meritAt = (point: number) => merit(truePositives[point], falsePositives[point]);
    let best = 0;
    // No threshold picks rows whose probability is 0.
    for (let point = 1; thresholds[point] > 0; point++) if (meritAt(point) > meritAt(best)) best = point;
    const threshold = roundBetween(thresholds.at(best + 1) ?? 0, Math.min(1, thresholds[best]));
    const [found, wrong] = [truePositives[best], falsePositives[best]];
    const cost = ((positives - found) * missCost + wrong * falseAlarmCost) / (positives + negatives);
    return { rule, threshold: Math.min(1, threshold), found, wrong, cost };
  });
}
