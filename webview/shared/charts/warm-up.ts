import { specToSvg } from './chart-host';

/** Loads Vega and has it draw once, unseen, so that the first chart that someone waits for is not also its first. */
export function warmUpCharts(): Promise<string> {
  return specToSvg({
    data: { values: [{ x: 0, y: 0 }] },
    layer: [{ mark: 'point' }, { mark: 'line' }],
    encoding: { x: { field: 'x', type: 'quantitative' }, y: { field: 'y', type: 'quantitative' } },
  });
}
