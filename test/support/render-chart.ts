import assert from 'node:assert/strict';
import * as vega from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile } from 'vega-lite';
import { sceneStops } from '../../webview/shared/charts/scene-stops';

export const theme = {
  font: 'sans-serif',
  foreground: '#333',
  background: '#fff',
  muted: '#666',
  warning: '#b80',
  highContrast: false,
};

function itemsOf(mark, role = mark.role) {
  return mark.items.flatMap((item) =>
    mark.marktype === 'group'
      ? (item.items ?? []).flatMap((child) => itemsOf(child))
      : [{ role, type: mark.marktype, item }],
  );
}

/** Draws a spec without a browser, and fails on any warning from Vega-Lite or Vega. */
export async function renderChart(spec) {
  const complaints = [];
  const logger = vega.logger(vega.Warn, undefined, (_method, _level, input) => complaints.push([...input].join(' ')));
  // The panel may not compile expressions, and the interpreter does not always agree with the compiler.
  const parsed = vega.parse(compile(spec, { logger }).spec, undefined, { ast: true });
  const view = new vega.View(parsed, { renderer: 'none', logger, expr: expressionInterpreter });
  const svg = await view.toSVG();
  assert.deepEqual(complaints, []);
  assert.doesNotMatch(svg, /NaN|undefined|<img|<image/);
  const items = itemsOf(view.scenegraph().root);
  const where = (test) => items.filter(test).map(({ item }) => item);
  return {
    width: Number(/width="(\d+)"/.exec(svg)[1]),
    texts: (wanted) => where(({ role, type }) => role === wanted && type === 'text').flatMap(({ text }) => text || []),
    marks: (wanted) => where(({ role, type }) => role === 'mark' && type === wanted),
    tooltips: where(({ item }) => item.tooltip).map(({ tooltip }) => tooltip),
    stops: () => sceneStops(view),
    scale: (name) => view.scale(name),
  };
}
