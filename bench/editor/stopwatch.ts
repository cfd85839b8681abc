import type { FrameLocator } from 'playwright-core';

/** A click, or a new value for a slider. */
interface Action {
  on: string;
  value?: number;
}

const PATIENCE_MS = 120_000;

/**
 * Does the action, if any, and waits for the frame in which `selector` first matches. Both times are taken inside the
 * page, since Playwright looks at it only every so often.
 */
export const timePaint = (panel: FrameLocator, selector: string, action?: Action) =>
  panel.locator('body').evaluate(
    async (body, { selector, action, patience }) => {
      const start = Date.now();
      const matched = new Promise<void>((resolve, reject) => {
        setTimeout(() => reject(new Error(`The panel never showed ${selector}.`)), patience);
        new MutationObserver((_, observer) => {
          if (!document.querySelector(selector)) return;
          observer.disconnect();
          resolve();
        }).observe(body, { subtree: true, childList: true, attributes: true, characterData: true });
      });
      if (action) {
        const control = document.querySelector(action.on) as HTMLInputElement;
        if (action.value === undefined) control.click();
        else {
          control.valueAsNumber = action.value;
          control.dispatchEvent(new Event('input', { bubbles: true }));
        }
      }
      await matched;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return { start, end: Date.now() };
    },
    { selector, action, patience: PATIENCE_MS },
  );

export async function millisecondsTo(panel: FrameLocator, selector: string, action: Action): Promise<number> {
  const { start, end } = await timePaint(panel, selector, action);
  return end - start;
}
