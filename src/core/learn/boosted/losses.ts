import type { Criterion } from '../../criteria';
import type { Link } from '../../model/ensemble';
import { poissonDeviance } from '../../model/impurity';
import { countClasses } from '../../prepare/count-classes';
import { type TrainingSet } from '../../prepare/features/training-set';

/** A model's sums before the link, or their derivatives: an array for each output, with an entry for each row. */
export type ByOutput = Float64Array[];

/** What boosting needs to know of the loss that it lowers. */
export interface BoostedLoss {
  link: Link;
  /** The best prediction without any tree, before the link. */
  base(set: TrainingSet): number[];
  /** Writes the loss's first and second derivatives by the score, for these rows, without their weights. */
  derive(y: Float64Array, scores: ByOutput, rows: Int32Array, gradients: ByOutput, hessians: ByOutput): void;
  of(y: number, scores: ByOutput, row: number): number;
  /** Whether a leaf's value is its median residual, because the loss has no curvature for Newton's step. */
  takesMedians?: boolean;
  /** The ridge is multiplied by this, for a loss whose hessians depend on the target's unit. */
  unitHessian?(set: TrainingSet): number;
}

/** A floor that keeps the logarithm finite when a class or an event never occurs. */
const LEAST_SHARE = 1e-9;

function weightedMean({ y, weights }: TrainingSet): number {
  let [sum, total] = [0, 0];
  for (let row = 0; row < y.length; row++) {
    sum += (weights?.[row] ?? 1) * y[row];
    total += weights?.[row] ?? 1;
  }
  return sum / total;
}

/** Where the weight divides exactly in half, the median is midway between the two middle values. */
export function weightedMedian(values: Float64Array, weights?: Float64Array): number {
  if (!weights) {
    const sorted = values.toSorted();
    return (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
  }
  const order = Uint32Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  let left = weights.reduce((sum, weight) => sum + weight, 0) / 2;
  const at = order.findIndex((row) => (left -= weights[row]) <= 0);
  return left < 0 ? values[order[at]] : (values[order[at]] + values[order[at + 1]]) / 2;
}

const squaredError: BoostedLoss = {
  link: 'identity',
  base: (set) => [weightedMean(set)],
  derive(y, [score], rows, [gradient], [hessian]) {
    for (let i = 0; i < rows.length; i++) {
      gradient[rows[i]] = score[rows[i]] - y[rows[i]];
      hessian[rows[i]] = 1;
    }
  },
  of: (y, scores, row) => (scores[0][row] - y) ** 2,
};

const absoluteError: BoostedLoss = {
  link: 'identity',
  base: ({ y, weights }) => [weightedMedian(y, weights)],
  derive(y, [score], rows, [gradient], [hessian]) {
    for (let i = 0; i < rows.length; i++) {
      gradient[rows[i]] = Math.sign(score[rows[i]] - y[rows[i]]);
      hessian[rows[i]] = 1;
    }
  },
  of: (y, scores, row) => Math.abs(scores[0][row] - y),
  takesMedians: true,
};

const poisson: BoostedLoss = {
  link: 'log',
  // This is the mean target of the rows with an event, so exposures in days and in years give the same model.
  unitHessian: (set) => (weightedMean(set) * set.y.length) / set.y.reduce((events, y) => events + +(y > 0), 0) || 1,

  base: (set) => [Math.log(weightedMean(set) || LEAST_SHARE)],
  derive(y, [score], rows, [gradient], [hessian]) {
    for (let i = 0; i < rows.length; i++) {
      const expected = Math.exp(score[rows[i]]);
      gradient[rows[i]] = expected - y[rows[i]];
      hessian[rows[i]] = expected;
    }
  },
  of: (y, scores, row) => poissonDeviance(y, Math.exp(scores[0][row])),
};

const twoClasses: BoostedLoss = {
  link: 'logit',
  base(set) {
    const share = weightedMean(set);
    return [Math.log((share || LEAST_SHARE) / (1 - share || LEAST_SHARE))];
  },
  derive(y, [score], rows, [gradient], [hessian]) {
    for (let i = 0; i < rows.length; i++) {
      const probability = 1 / (1 + Math.exp(-score[rows[i]]));
      gradient[rows[i]] = probability - y[rows[i]];
      hessian[rows[i]] = probability * (1 - probability);
    }
  },
  of: (y, scores, row) => Math.log(1 + Math.exp(y === 1 ? -scores[0][row] : scores[0][row])),
};

const manyClasses: BoostedLoss = {
  link: 'softmax',
  base({ y, classCount, weights }) {
    const counts = countClasses(y, classCount, weights);
    const total = counts.reduce((sum, count) => sum + count);
    return counts.map((count) => Math.log(count / total || LEAST_SHARE));
  },
  derive(y, scores, rows, gradients, hessians) {
    const classCount = scores.length;
    // All classes move at once, so each takes a shorter step (Friedman 2001).
    const caution = classCount / (classCount - 1);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      let total = 0;
      for (let label = 0; label < classCount; label++) total += gradients[label][row] = Math.exp(scores[label][row]);
      for (let label = 0; label < classCount; label++) {
        const probability = gradients[label][row] / total;
        gradients[label][row] = probability - +(y[row] === label);
        hessians[label][row] = caution * probability * (1 - probability);
      }
    }
  },
  of(y, scores, row) {
    let total = 0;
    for (let label = 0; label < scores.length; label++) total += Math.exp(scores[label][row]);
    return Math.log(total) - scores[y][row];
  },
};

/** Classes are always boosted by their log loss. */
export function boostedLoss(criterion: Criterion, classCount: number): BoostedLoss {
  if (classCount > 0) return classCount === 2 ? twoClasses : manyClasses;
  return criterion === 'poisson' ? poisson : criterion === 'absolute-error' ? absoluteError : squaredError;
}
