export interface Verdict {
  kind: 'underfitted' | 'fine' | 'overfitted';
  /** Why, in a sentence or two. */
  reason: string;
}

/** Brier scores or squared errors, all on the training rows, so that test rows steer nobody's next choice. */
interface Evidence {
  kind: 'tree' | 'forest';
  depth: number;
  baseline: number;
  train: number;
  heldOut: number;
  /** The same model at its automatic depth. */
  automatic: { depth: number; heldOut: number };
}

/** Shares of the baseline's loss. */
const CLEAR_GAIN = 0.03;
const WIDE_GAP = 0.15;
/** A held-out loss within this factor of the training loss is nearly the same. */
const CLOSE_FACTOR = 1.5;

export function judgeFit({ kind, depth, baseline, train, heldOut, automatic }: Evidence): Verdict {
  const exceeds = (loss: number, other: number, share: number) => loss - other > share * baseline;
  const hasGap = exceeds(heldOut, train, WIDE_GAP);
  if (depth !== automatic.depth && exceeds(heldOut, automatic.heldOut, CLEAR_GAIN)) {
    const better = `${kind === 'tree' ? `depth ${automatic.depth}` : 'no limit on depth'} does clearly better on new rows`;
    return depth > automatic.depth
      ? { kind: 'overfitted', reason: `It has learned noise in its training rows: ${better}.` }
      : { kind: 'underfitted', reason: `It is too simple for the pattern in the data: ${better}.` };
  }
  if (!exceeds(baseline, heldOut, CLEAR_GAIN)) {
    return hasGap
      ? {
          kind: 'overfitted',
          reason: 'It fits its training rows, but on new rows it is little or no better than the baseline.',
        }
      : {
          kind: 'underfitted',
          reason: 'It is little or no better than the baseline; the columns may say little about the target.',
        };
  }
  if (heldOut <= CLOSE_FACTOR * train)
    return { kind: 'fine', reason: 'It beats the baseline, and does nearly as well on new rows as on its own.' };
  const gap =
    kind === 'forest'
      ? 'A much better training score is normal for a forest.'
      : 'Its training score flatters it, but no other depth does clearly better.';
  return { kind: 'fine', reason: `It beats the baseline on new rows. ${gap}` };
}
