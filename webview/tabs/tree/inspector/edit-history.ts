import type { Edit, Experiment } from '../../../../src/core/experiment';
import { withEdit, withoutEditsFrom } from './edits';

type Shape = Pick<Experiment, 'edits' | 'maxDepth'>;

export interface Step {
  before: Shape;
  after: Shape;
}

/** A tree's edits and depth, and the steps that led there. */
export interface History {
  shape: Shape;
  steps: Step[];
}

const MOST_STEPS = 50;

/** The saved steps are discarded unless they end at the current edits. */
export function historyOf({ edits, maxDepth }: Shape, steps: Step[]): History {
  const isTheirs = JSON.stringify(steps.at(-1)?.after.edits) === JSON.stringify(edits);
  return { shape: { edits, maxDepth }, steps: isTheirs ? steps : [] };
}

const stepTo = ({ shape, steps }: History, after: Shape): History => ({
  shape: after,
  steps: [...steps.slice(1 - MOST_STEPS), { before: shape, after }],
});

/** Undoing restores the earlier depth too, unless the user has set it since. */
const depthBefore = ({ shape, steps }: History, from: Step | undefined) =>
  from && steps.at(-1)?.after.maxDepth === shape.maxDepth ? from.before.maxDepth : shape.maxDepth;

/** An automatic depth is fixed at `chosen`, since choosing it again could cut off the edit. */
export function afterEdit(history: History, edit: Edit, chosen: number | 'none'): History {
  const { edits, maxDepth } = history.shape;
  const depth = maxDepth === 'auto' ? chosen : maxDepth;
  const needed = edit.path.length + Number(edit.column !== undefined);
  return stepTo(history, {
    edits: withEdit(edits, edit),
    maxDepth: depth === 'none' ? depth : Math.max(depth, needed),
  });
}

export function afterRemoval(history: History, path: string): History {
  const edits = withoutEditsFrom(history.shape.edits, path);
  const first = history.steps.findLast(({ before }) => before.edits.length === 0);
  return stepTo(history, {
    edits,
    maxDepth: edits.length === 0 ? depthBefore(history, first) : history.shape.maxDepth,
  });
}

export function afterUndo(history: History): History {
  const last = history.steps.at(-1);
  const edits = last?.before.edits ?? history.shape.edits.slice(0, -1);
  return { shape: { edits, maxDepth: depthBefore(history, last) }, steps: history.steps.slice(0, -1) };
}
