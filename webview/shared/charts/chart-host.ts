import type { Result } from 'vega-embed';
import { sceneStops } from './scene-stops';
import type { ChartSpec } from './spec';
import type { Stop } from './stops';
import { hideTooltip, tooltipHandler } from './tooltip';

const OPTIONS = { mode: 'vega-lite', renderer: 'svg', ast: true, actions: false, defaultStyle: false } as const;

/** Draws a spec without showing it. */
export async function specToSvg(spec: ChartSpec): Promise<string> {
  const { default: embed } = await import('vega-embed');
  const result = await embed(document.createElement('div'), spec, { ...OPTIONS, tooltip: false });
  return result.view.toSVG().finally(() => result.finalize());
}

/** Shows the newest spec in an element. Each chart is drawn off screen and swapped in, so that nothing flickers. */
export class ChartHost {
  private wanted: ChartSpec | null = null;
  private shown: Result | null = null;
  private drawing = false;
  private disposed = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly onPress: (datum: unknown) => void,
    private readonly onDrawn: (stopsOf: () => Stop[]) => void,
  ) {}

  /** Specs that are superseded while another is being drawn are never drawn. */
  async show(spec: ChartSpec): Promise<void> {
    this.wanted = spec;
    if (this.drawing) return;
    this.drawing = true;
    try {
      while (this.wanted && !this.disposed) await this.draw();
    } finally {
      this.drawing = false;
    }
  }

  dispose(): void {
    this.disposed = true;
    this.release();
  }

  private async draw() {
    const { default: embed } = await import('vega-embed');
    // Yields, so that a dragged slider is painted between charts.
    await new Promise((resolve) => setTimeout(resolve));
    const spec = this.wanted;
    this.wanted = null;
    if (!spec) return;

    const stage = document.createElement('div');
    const result = await embed(stage, spec, { ...OPTIONS, tooltip: tooltipHandler });
    if (this.disposed) return result.finalize();
    // Listen for mousedown, since a click is lost if the chart is redrawn between press and release.
    result.view.addEventListener('mousedown', (event, item) => {
      if (item?.datum && (event as MouseEvent).button === 0) this.onPress(item.datum);
    });
    this.release();
    this.shown = result;
    this.element.replaceChildren(stage);
    this.onDrawn(() => sceneStops(result.view));
  }

  private release() {
    this.shown?.finalize();
    // The tooltip is shared, so hide it only if the pointer is over this chart.
    if (this.element.matches(':hover')) hideTooltip();
  }
}
