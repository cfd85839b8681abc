import type { Edit } from '../../../../src/core/experiment';
import { useDocument, useSavedState } from '../../../shared/host';
import type { ViewProps } from '../../../shared/view';
import { afterEdit, afterRemoval, afterUndo, type History, historyOf, type Step } from './edit-history';

export interface Editing {
  edits: Edit[];
  /** The depth limit that holds while there are edits. */
  depth: number | 'none';
  make: (edit: Edit) => void;
  /** Takes back the edits at and below a node. */
  remove: (path: string) => void;
  undo: () => void;
}

/** Changes the experiment's edits, and remembers each step so that it can be undone. */
export function useEdits({ experiment, summary, change }: ViewProps): Editing {
  const [steps, setSteps] = useSavedState<Step[]>('tree.steps', []);
  // Use the newest experiment, since the tab's own is the last that trained and lags behind quick clicks.
  const history = historyOf(useDocument()?.experiment ?? experiment, steps);
  const depth = summary.settings.maxDepth ?? 'none';
  const go = (next: History) => {
    setSteps(next.steps);
    change(next.shape);
  };
  return {
    edits: experiment.edits,
    depth,
    make: (edit) => go(afterEdit(history, edit, depth)),
    remove: (path) => go(afterRemoval(history, path)),
    undo: () => go(afterUndo(history)),
  };
}
