import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import '../../../media/styles/charts.css';
import { inWords } from './spec';
import { sameStop, type Stop, stopAfter } from './stops';
import { hideTooltip, showTooltip } from './tooltip';

interface ExplorableProps {
  label: string;
  /** Called when the keyboard cursor appears, and again whenever this prop changes. */
  stopsOf: (chart: HTMLElement) => Stop[];
  /** What a click on a mark does. */
  onPick?: (datum: unknown) => void;
  children: ComponentChildren;
}

interface Cursor {
  stops: Stop[];
  at: Stop;
}

/** Makes a chart a single tab stop, with a keyboard cursor that can hover and click on its marks. */
export function Explorable({ label, stopsOf, onPick, children }: ExplorableProps) {
  const chart = useRef<HTMLDivElement>(null);
  const ring = useRef<HTMLDivElement>(null);
  const hintId = useId();
  const [cursor, setCursor] = useState<Cursor | null>(null);
  const [announcement, announce] = useState('');

  const leave = () => {
    setCursor(null);
    announce('');
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (!chart.current || event.ctrlKey || event.metaKey || event.altKey) return;
    if (cursor && event.key === 'Escape') leave();
    else if (cursor && event.key === 'Enter') onPick?.(cursor.at.datum);
    else {
      const stops = cursor?.stops ?? stopsOf(chart.current);
      const at = stopAfter(stops, cursor?.at ?? null, event.key, event.shiftKey);
      if (!at) return;
      setCursor({ stops, at });
      announce(`${inWords(at.tooltip)}. ${stops.indexOf(at) + 1} of ${stops.length}`);
    }
    event.preventDefault();
    event.stopPropagation();
  };

  useLayoutEffect(() => {
    if (!cursor || !chart.current) return;
    const stops = stopsOf(chart.current);
    const at = sameStop(stops, cursor.at);
    setCursor(at ? { stops, at } : null);
  }, [stopsOf]);

  useLayoutEffect(() => ring.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }), [announcement]);

  useLayoutEffect(() => {
    if (!cursor) return;
    const show = () => ring.current && showTooltip(ring.current.getBoundingClientRect(), cursor.at.tooltip);
    show();
    window.addEventListener('scroll', show, true);
    return () => {
      window.removeEventListener('scroll', show, true);
      hideTooltip();
    };
  }, [cursor]);

  const at = cursor?.at;
  return (
    <div class="explorable">
      <div
        ref={chart}
        role="application"
        aria-roledescription="chart"
        aria-label={label}
        aria-describedby={hintId}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onBlur={leave}
        onPointerDown={leave}
      >
        {children}
        {at && (
          <div ref={ring} class="chart-cursor" style={{ left: at.x, top: at.y, width: at.width, height: at.height }} />
        )}
      </div>
      <p id={hintId} class="chart-keys">
        Arrows move{cursor?.stops.some(({ backdrop }) => backdrop) && ' · Space changes layer'}
        {onPick && ' · Enter selects'} · Esc leaves
      </p>
      <p class="visually-hidden" aria-live="polite">
        {announcement}
      </p>
    </div>
  );
}
