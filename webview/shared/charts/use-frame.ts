import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Frame } from './spec';
import type { ChartTheme } from './theme';

/** The pixels of the panel's height taken by the header, the tabs, a section's text and controls, and the axis. */
const AROUND_PLOT = 340;
const LEAST_ROOM = 220;
const readRoom = () => Math.max(LEAST_ROOM, innerHeight - AROUND_PLOT);

function readTheme(): ChartTheme {
  const style = getComputedStyle(document.documentElement);
  const variable = (name: string) => style.getPropertyValue(`--vscode-${name}`).trim();
  return {
    font: variable('font-family'),
    foreground: variable('foreground'),
    background: variable('editor-background'),
    muted: variable('descriptionForeground'),
    warning: variable('editorWarning-foreground'),
    highContrast: document.body.matches('.vscode-high-contrast, .vscode-high-contrast-light'),
  };
}

/** Tracks an element's width, the available height and the editor's theme. Null while the element has no width. */
export function useFrame(element: RefObject<HTMLElement>): Frame | null {
  const [width, setWidth] = useState(0);
  const [room, setRoom] = useState(readRoom);
  const [theme, setTheme] = useState(readTheme);

  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    if (element.current) sizes.observe(element.current);
    // VS Code applies a theme by rewriting the variables in the root's style and the classes of the body.
    const themes = new MutationObserver(() => setTheme(readTheme()));
    themes.observe(document.documentElement, { attributeFilter: ['style'] });
    themes.observe(document.body, { attributeFilter: ['class'] });
    const onResize = () => setRoom(readRoom());
    addEventListener('resize', onResize);
    return () => {
      removeEventListener('resize', onResize);
      sizes.disconnect();
      themes.disconnect();
    };
  }, []);

  return useMemo(() => (width > 0 ? { theme, width, room } : null), [theme, width, room]);
}
