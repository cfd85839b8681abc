import type { PanelAction } from '../../src/extension/protocol';
import { Menu } from '../shared/components';
import { runAction, useIsSavedModel } from '../shared/host';

const ACTIONS: { action: PanelAction; label: string; needsData?: true }[] = [
  { action: 'saveModel', label: 'Save Model…', needsData: true },
  { action: 'saveExperiment', label: 'Save Experiment…', needsData: true },
  { action: 'copyReport', label: 'Copy Report' },
  { action: 'exportReport', label: 'Export Report…' },
  { action: 'exportModel', label: 'Export Model…' },
];

/** The menu of actions on the trained model. The host runs them, as it does for the command palette. */
export function Actions({ disabled }: { disabled: boolean }) {
  const isSaved = useIsSavedModel();
  const items = ACTIONS.filter(({ needsData }) => !(needsData && isSaved)).map(({ action, label }) => ({
    label,
    run: () => runAction(action),
  }));
  return <Menu icon="ellipsis" label="More actions" items={items} disabled={disabled} />;
}
