const GAP = 4;

/**
 * Browsers show a `title` only on hover. This shows it beside the element that Tab focuses, until the next key. An
 * element marked `data-hints` shows the titles of its descendants.
 */
export function showHintsOnTab(): void {
  const hint = Object.assign(document.createElement('div'), { className: 'focus-hint', hidden: true });
  // Screen readers get the title itself.
  hint.ariaHidden = 'true';
  document.body.append(hint);
  for (const type of ['keydown', 'focusout', 'pointerdown', 'wheel']) {
    addEventListener(type, () => (hint.hidden = true), { capture: true, passive: true });
  }
  addEventListener('keyup', ({ key, target }) => {
    if (key !== 'Tab' || !(target instanceof HTMLElement)) return;
    hint.textContent = hintOf(target);
    hint.hidden = hint.textContent === '';
    const { left, top, bottom } = target.getBoundingClientRect();
    const fitsBelow = bottom + hint.offsetHeight + 2 * GAP < innerHeight;
    hint.style.top = `${fitsBelow ? bottom + GAP : top - GAP - hint.offsetHeight}px`;
    hint.style.left = `${Math.max(GAP, Math.min(left, innerWidth - hint.offsetWidth - GAP))}px`;
  });
}

function hintOf(focused: HTMLElement): string {
  if (!focused.hasAttribute('data-hints')) return focused.closest<HTMLElement>('[title]')?.title ?? '';
  const parts = [...focused.querySelectorAll<HTMLElement>('[title]')];
  return parts.map(({ textContent, title }) => `${textContent}: ${title}`).join('\n');
}
