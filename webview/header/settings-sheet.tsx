import type { ComponentChildren } from 'preact';
import { IconButton } from '../shared/components';

/** Covers the tab's content but not the scores, so that the effect of each change is visible. */
export function SettingsSheet({ children, onClose }: { children: ComponentChildren; onClose: () => void }) {
  const close = () => {
    onClose();
    document.querySelector<HTMLElement>('.model-buttons [aria-expanded]')?.focus();
  };
  return (
    <div
      class="sheet settings-sheet"
      onKeyDown={({ key, defaultPrevented }) => key === 'Escape' && !defaultPrevented && close()}
    >
      <div class="settings-head">
        <h2>Settings</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      {children}
    </div>
  );
}
