import type { Experiment } from '../../src/core/experiment';
import { Button } from '../shared/components';
import type { Change } from '../shared/view';

interface UndoProps {
  experiment: Experiment;
  /** The last experiment that trained, unless the panel was reloaded or the file has changed since. */
  trained: Experiment | undefined;
  change: Change;
}

/** A button that undoes the change that made training fail. */
export function Undo({ experiment, trained, change }: UndoProps) {
  const canGoBack = trained && JSON.stringify(trained) !== JSON.stringify(experiment);
  if (!canGoBack && experiment.columns.length === 0) return null;
  const cleared = Object.fromEntries(Object.keys(experiment).map((setting) => [setting, undefined]));
  return (
    <p>
      <Button icon="discard" onClick={() => change(canGoBack ? { ...cleared, ...trained } : { columns: [] })}>
        {canGoBack ? 'Undo the change' : 'Reset column types'}
      </Button>
    </p>
  );
}
