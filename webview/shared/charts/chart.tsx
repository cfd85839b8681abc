import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { paper } from '../pictures/paper';
import { chartPicture, type Key } from '../pictures/picture';
import { SavePicture } from '../pictures/save-picture';
import { ChartHost, specToSvg } from './chart-host';
import { Explorable } from './explorable';
import type { ChartSpec, Frame } from './spec';
import type { Stop } from './stops';
import { useFrame } from './use-frame';

interface ChartProps<Datum> {
  /** What the chart is, for screen readers. */
  label: string;
  spec: (frame: Frame) => ChartSpec;
  /** What `spec` depends on: the chart is redrawn when one of these changes. */
  inputs: unknown[];
  /** The legend of a saved picture, for a chart whose legend is outside it. */
  keys?: Key[];
  /** Called with the datum of the mark that is clicked or selected with Enter, from any layer. */
  onClick?: (datum: Partial<Datum>) => void;
}

/** A picture saved from a narrow panel still has room for its labels. */
const LEAST_SAVED_WIDTH = 560;

export function Chart<Datum>({ label, spec, inputs, keys, onClick }: ChartProps<Datum>) {
  const element = useRef<HTMLDivElement>(null);
  const host = useRef<ChartHost | null>(null);
  const click = useRef(onClick);
  click.current = onClick;
  const frame = useFrame(element);
  const [failure, setFailure] = useState<string | null>(null);
  const [drawn, setDrawn] = useState({ stopsOf: (): Stop[] => [] });
  const pick = (datum: unknown) => click.current?.(datum as Partial<Datum>);

  useLayoutEffect(() => {
    if (!element.current) return;
    host.current = new ChartHost(element.current, pick, (stopsOf) => setDrawn({ stopsOf }));
    return () => host.current?.dispose();
  }, []);

  useLayoutEffect(() => {
    if (!frame) return;
    setFailure(null);
    host.current?.show(spec(frame)).catch((error: Error) => setFailure(error.message));
  }, [frame, ...inputs]);

  const draw = async () => {
    const width = Math.max(frame?.width ?? 0, LEAST_SAVED_WIDTH);
    return chartPicture(label, await specToSvg(spec({ theme: paper, width })), keys);
  };

  return (
    <div class="chart-frame">
      <Explorable label={label} stopsOf={drawn.stopsOf} onPick={onClick && pick}>
        <div ref={element} class="chart" role="figure" aria-label={label} />
      </Explorable>
      <SavePicture name={label} draw={draw} />
      {failure && <p role="alert">The chart could not be drawn: {failure}</p>}
    </div>
  );
}
