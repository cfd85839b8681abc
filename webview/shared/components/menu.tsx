import { useId, useRef } from 'preact/hooks';
import '../../../media/styles/menu.css';
import { IconButton } from './button';

interface MenuItem {
  label: string;
  run: () => void;
}

interface MenuProps {
  /** The name of a codicon. */
  icon: string;
  label: string;
  items: MenuItem[];
  disabled?: boolean;
}

const GAP = 2;

/** A button with a menu. The menu is a popover, so nothing clips it and Escape or a click elsewhere closes it. */
export function Menu({ icon, label, items, disabled }: MenuProps) {
  const id = useId();
  const anchor = useRef<HTMLSpanElement>(null);

  const onToggle = ({ currentTarget }: Event) => {
    const list = currentTarget as HTMLElement;
    list.style.visibility = '';
    if (!list.matches(':popover-open') || !anchor.current) return;
    const { top, right, bottom } = anchor.current.getBoundingClientRect();
    const fitsBelow = bottom + GAP + list.offsetHeight <= window.innerHeight;
    list.style.top = `${fitsBelow ? bottom + GAP : top - GAP - list.offsetHeight}px`;
    list.style.left = `${Math.max(GAP, right - list.offsetWidth)}px`;
    list.style.visibility = 'visible';
    list.querySelector('button')?.focus();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const list = event.currentTarget as HTMLElement;
    if (event.key === 'Tab') return list.hidePopover();
    const buttons = [...list.querySelectorAll('button')];
    const at = buttons.findIndex((button) => button === event.target);
    const next = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons.at(next)?.focus();
  };

  return (
    <span class="menu" ref={anchor}>
      <IconButton icon={icon} label={label} aria-haspopup="menu" popovertarget={id} disabled={disabled} />
      <div id={id} popover="auto" role="menu" aria-label={label} onToggle={onToggle} onKeyDown={onKeyDown}>
        {items.map((item) => (
          <button type="button" role="menuitem" popovertarget={id} popovertargetaction="hide" onClick={item.run}>
            {item.label}
          </button>
        ))}
      </div>
    </span>
  );
}
