import { allowsCopies, inRows, meanOf, totalWeight } from '../../prepare/weights';
import { isInBag } from '../../model/bags';
import { decideClass, type Decision } from '../../model/model';
import { countClasses } from '../../prepare/count-classes';
import type { Sample } from '../../prepare/problem';
import type { Target } from '../../prepare/target/target';
import type { Run } from '../../train/run';
import type { NodeOutcome } from './node-outcome';
import { allPositions } from './node-rows';

/** Rows that one tree never saw. */
export interface HeldOutRows {
  kind: 'test' | 'outOfBag';
  sample: Sample;
  positions: Uint32Array;
}

/** How well a node's prediction does on the held-out rows that reach it. */
export interface HeldOutResult {
  rows: number;
  /** The accuracy or the root mean squared error. Null if no row reaches the node. */
  score: number | null;
  /** Rows of each class; empty for regression. */
  counts: number[];
  fails: boolean;
}

/** A leaf's held-out error is expected to exceed its training error somewhat, so only this ratio counts as failing. */
const FAILING_ERROR_RATIO = 2;

/** The sample with its weights rescaled to the units of the model's node weights. */
export const countedSample = ({ settings }: Run, sample: Sample): Sample =>
  sample.weights ? { ...sample, weights: inRows(sample.weights, allowsCopies(settings.kind, sample)) } : sample;

export function heldOutRows(run: Run, treeIndex: number): HeldOutRows | null {
  // A single boosted tree is only a correction, so it cannot be scored alone.
  if (run.fit.rounds) return null;
  const { train, test } = run.problem;
  if (run.heldOut === 'outOfBag') {
    const positions = allPositions(train).filter((row) => !isInBag(run.fit.forest.bags, treeIndex, row));
    return { kind: 'outOfBag', sample: countedSample(run, train), positions };
  }
  return run.has('test') ? { kind: 'test', sample: countedSample(run, test), positions: allPositions(test) } : null;
}

/** `y` holds the targets of the node's held-out rows, and `parent` is null at the root. */
export function heldOutResult(
  { target, decision }: { target: Target; decision: Decision },
  outcome: NodeOutcome,
  parent: NodeOutcome | null,
  y: Float64Array,
  weights?: Float64Array,
): HeldOutResult {
  const rows = totalWeight({ y, weights });
  const counts = outcome.kind === 'classes' ? countClasses(y, target.classes.length, weights) : [];
  if (rows === 0) return { rows, score: null, counts, fails: false };
  if (outcome.kind === 'classes') {
    const shares = counts.map((count) => count / rows);
    const score = shares[outcome.predicted];
    return { rows, score, counts, fails: score < 0.5 && shares[decideClass(target, decision, shares)] > score };
  }
  const errorOf = (mean: number) => Math.sqrt(meanOf({ y: y.map((value) => (value - mean) ** 2), weights }));
  const score = errorOf(outcome.mean);
  const fails =
    parent?.kind === 'number' && score > FAILING_ERROR_RATIO * outcome.spread && score > errorOf(parent.mean);
  return { rows, score, counts, fails };
}
