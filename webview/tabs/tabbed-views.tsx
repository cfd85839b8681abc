import type { ComponentChildren } from 'preact';
import { Dimmed } from '../shared/components';
import { useSavedState } from '../shared/host';

export interface Pane {
  id: string;
  label: string;
  content: ComponentChildren;
  /** True if the pane shows the model in training, and so should not be dimmed with the others. */
  isCurrent?: boolean;
}

export function TabbedViews({ panes, stale }: { panes: Pane[]; stale: boolean }) {
  const [openId, setOpenId] = useSavedState('tab', panes[0].id);
  const open = panes.find((tab) => tab.id === openId) ?? panes[0];

  const onKeyDown = (event: KeyboardEvent) => {
    const index = panes.indexOf(open);
    const next = new Map([
      ['ArrowLeft', panes.at(index - 1)],
      ['ArrowRight', panes[(index + 1) % panes.length]],
      ['Home', panes[0]],
      ['End', panes.at(-1)],
    ]).get(event.key);
    if (!next) return;
    event.preventDefault();
    setOpenId(next.id);
    document.getElementById(`tab-${next.id}`)?.focus();
  };

  return (
    <main>
      <div class="tabs" role="tablist" aria-label="Views of the model" onKeyDown={onKeyDown}>
        {panes.map((tab) => (
          <button
            type="button"
            role="tab"
            id={`tab-${tab.id}`}
            aria-selected={tab === open}
            aria-controls="view"
            tabIndex={tab === open ? 0 : -1}
            onClick={() => setOpenId(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div key={open.id} id="view" class="view" role="tabpanel" aria-labelledby={`tab-${open.id}`} tabIndex={0}>
        <Dimmed when={stale && !open.isCurrent}>{open.content}</Dimmed>
      </div>
    </main>
  );
}
