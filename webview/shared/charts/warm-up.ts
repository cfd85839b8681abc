import { specToSvg } from './chart-host';

/** Loads Vega and draws a hidden chart, so that the first visible chart is quick. */
export function warmUpCharts(): Promise<string> {
  return specToSvg({
    data: { values: [{ x: 0, y: 0 }] },
    layer: [{ mark: 'point' }, { mark: 'line' }],
    encoding: { x: { field: 'x', type: 'quantitative' }, y: { field: 'y', type: 'quantitative' } },
  });
}
