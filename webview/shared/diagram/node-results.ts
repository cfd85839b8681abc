import { ROW_SET_NAMES } from '../../../src/core/evaluate/score-words';
import { TINY_LEAF_ROWS, type VisibleNode, type VisibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { formatFigure, formatShare } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';

/** How well a node's prediction scores on one set of rows. */
export interface NodeResult {
  name: string;
  shortName: string;
  rows: number;
  counts: number[];
  /** The accuracy or the RMSE, or a dash if there are no rows. */
  score: string;
}

const SHORT_NAMES = { train: 'train', test: 'test', outOfBag: 'OOB' };

/** On training rows, then on held-out rows if the tree has any. */
export function resultsOf(tree: VisibleTree, { outcome, rows, heldOut }: VisibleNode): NodeResult[] {
  if (outcome.kind === 'number' && outcome.adds) return [];
  const format = (score: number) =>
    outcome.kind === 'classes' ? formatShare(score, 1) : formatFigure(outcome, score, 3);
  const result = (set: keyof typeof SHORT_NAMES, size: number, counts: number[], score: number | null) => ({
    name: ROW_SET_NAMES[set],
    shortName: SHORT_NAMES[set],
    rows: size,
    counts,
    score: score === null ? '–' : format(score),
  });
  const training =
    outcome.kind === 'classes'
      ? result('train', rows, outcome.counts, outcome.counts[outcome.predicted] / rows)
      : result('train', rows, [], outcome.spread);
  return tree.heldOut && heldOut
    ? [training, result(tree.heldOut, heldOut.rows, heldOut.counts, heldOut.score)]
    : [training];
}

export const scoreInWords = ({ rows, counts, score }: NodeResult): string =>
  rows === 0 ? score : counts.length > 0 ? `${score} right` : `RMSE ${score}`;

export interface Mark {
  label: string;
  sentence: string;
  isWarning: boolean;
}

/** A node's badges: whether it was edited, has too few rows, or fails on held-out rows. */
export function marksOf(tree: VisibleTree, { path, question, rows, outcome, heldOut }: VisibleNode): Mark[] {
  const marks: Mark[] = [];
  if (tree.edited.includes(path)) {
    const [label, sentence] = question ? ['forced', 'You forced this split.'] : ['pruned', 'You pruned the tree here.'];
    marks.push({ label, sentence, isWarning: false });
  }
  if (question) return marks;
  if (rows <= TINY_LEAF_ROWS) {
    const sentence = `It rests on ${plural(rows, 'training row')}, too few to trust.`;
    marks.push({ label: plural(rows, 'row'), sentence, isWarning: true });
  }
  if (tree.heldOut && heldOut?.fails) {
    const reason =
      outcome.kind === 'classes'
        ? 'another class fits them better'
        : 'its error is over twice that in training, and the node above does better';
    const sentence = `It fails on held-out rows (${plural(heldOut.rows, `${ROW_SET_NAMES[tree.heldOut]} row`)}): ${reason}.`;
    marks.push({ label: 'fails', sentence, isWarning: true });
  }
  return marks;
}
