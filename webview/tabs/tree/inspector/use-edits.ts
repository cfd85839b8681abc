import type { Edit, Experiment } from '../../../../src/core/experiment';
import { useSavedState } from '../../../shared/host';
import type { ViewProps } from '../../../shared/view';
import { withEdit, withoutEditsFrom } from './edits';

type Shape = Pick<Experiment, 'edits' | 'maxDepth'>;

const MOST_STEPS = 50;
const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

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
  const [steps, setSteps] = useSavedState<{ before: Shape; after: Shape }[]>('tree.steps', []);
  const { edits, maxDepth } = experiment;
  // An automatic depth is chosen anew after each edit, and could cut the edit off.
  const depth = summary.settings.maxDepth ?? 'none';
  const history = isSame(steps.at(-1)?.after.edits, edits) ? steps : [];

  const step = (after: Shape) => {
    setSteps([...history.slice(1 - MOST_STEPS), { before: { edits, maxDepth }, after }]);
    change(after);
  };
  /** The depth goes back with the edits, unless the user has set it since. */
  const depthBefore = (from: (typeof steps)[number] | undefined) =>
    from && history.at(-1)?.after.maxDepth === maxDepth ? from.before.maxDepth : maxDepth;

  return {
    edits,
    depth,
    make(edit) {
      const needed = edit.path.length + Number(edit.column !== undefined);
      step({ edits: withEdit(edits, edit), maxDepth: depth === 'none' ? depth : Math.max(depth, needed) });
    },
    remove(path) {
      const left = withoutEditsFrom(edits, path);
      const first = history.findLast(({ before }) => before.edits.length === 0);
      step({ edits: left, maxDepth: left.length === 0 ? depthBefore(first) : maxDepth });
    },
    undo() {
      const last = history.at(-1);
      setSteps(history.slice(0, -1));
      change({ edits: last?.before.edits ?? edits.slice(0, -1), maxDepth: depthBefore(last) });
    },
  };
}
