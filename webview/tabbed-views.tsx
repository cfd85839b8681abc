import { Dimmed } from './components';
import { useSavedState } from './host';
import { tabs } from './tabs';
import type { ViewProps } from './view';

export function TabbedViews({ stale, ...props }: ViewProps & { stale: boolean }) {
  const [openId, setOpenId] = useSavedState('tab', tabs[0].id);
  const open = tabs.find((tab) => tab.id === openId) ?? tabs[0];

  const onKeyDown = (event: KeyboardEvent) => {
    const index = tabs.indexOf(open);
    const next = new Map([
      ['ArrowLeft', tabs.at(index - 1)],
      ['ArrowRight', tabs[(index + 1) % tabs.length]],
      ['Home', tabs[0]],
      ['End', tabs.at(-1)],
    ]).get(event.key);
    if (!next) return;
    event.preventDefault();
    setOpenId(next.id);
    document.getElementById(`tab-${next.id}`)?.focus();
  };

  return (
    <main>
      <div class="tabs" role="tablist" aria-label="Views of the model" onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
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
        <Dimmed when={stale}>
          <open.View {...props} />
        </Dimmed>
      </div>
    </main>
  );
}
