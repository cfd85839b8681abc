import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import '../../../media/styles/fold.css';
import { Icon } from './icon';

interface FoldProps {
  /** The summary that is always visible, truncated to one line. */
  line: ComponentChildren;
  children: ComponentChildren;
  startsOpen?: boolean;
  opens?: 'down' | 'up';
}

/**
 * One line that expands over the view, as wide as its nearest positioned ancestor. Escape or a click elsewhere in the
 * panel closes it. It stays open while the user works in the file.
 */
export function Fold({ line, children, startsOpen = false, opens = 'down' }: FoldProps) {
  const [isOpen, setOpen] = useState(startsOpen);
  const fold = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const shutOutside = ({ target }: Event) => fold.current?.contains(target as Node) || setOpen(false);
    addEventListener('pointerdown', shutOutside, true);
    addEventListener('focusin', shutOutside);
    return () => {
      removeEventListener('pointerdown', shutOutside, true);
      removeEventListener('focusin', shutOutside);
    };
  }, []);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key !== 'Escape') return;
    setOpen(false);
    fold.current?.querySelector('button')?.focus();
  };
  return (
    <div class="fold" ref={fold} onKeyDown={onKeyDown}>
      <button type="button" class="button button-quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="fold-line">{line}</span>
        <Icon name={isOpen === (opens === 'down') ? 'chevron-up' : 'chevron-down'} />
      </button>
      {isOpen && <div class={`sheet sheet-${opens}`}>{children}</div>}
    </div>
  );
}
