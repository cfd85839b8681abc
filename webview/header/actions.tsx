import type { PanelAction } from '../../src/extension/protocol';
import { Menu } from '../components';
import { runAction } from '../host';

const ACTIONS: { action: PanelAction; label: string }[] = [
  { action: 'copyReport', label: 'Copy Report' },
  { action: 'exportReport', label: 'Export Report…' },
  { action: 'exportModel', label: 'Export Model…' },
];

/** What can be done with the trained model. The host does each, as it does from the command palette. */
export function Actions({ disabled }: { disabled: boolean }) {
  const items = ACTIONS.map(({ action, label }) => ({ label, run: () => runAction(action) }));
  return <Menu icon="ellipsis" label="More actions" items={items} disabled={disabled} />;
}
