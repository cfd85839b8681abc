import type { View } from 'vega';
import { PADDING, type Tooltip } from './spec';
import type { Stop } from './stops';

/** The parts of Vega's scene graph that are read here. */
interface SceneMark {
  marktype: string;
  items: SceneItem[];
}

interface SceneItem {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  /** The area of a symbol. */
  size?: number;
  tooltip?: Tooltip;
  datum: { backdrop?: boolean };
  /** The marks of a group. */
  items?: SceneMark[];
}

const LINE_STOP = 6;

function stopsIn({ marktype, items }: SceneMark, left: number, top: number): Stop[] {
  const around = ({ x = 0, y = 0 }: SceneItem, side: number) => ({
    x: left + x - side / 2,
    y: top + y - side / 2,
    width: side,
    height: side,
  });
  if (marktype === 'line') {
    // A line is one stop, since hovering also reports only its first datum.
    const first = items.at(0);
    if (!first?.tooltip) return [];
    const { tooltip, datum } = first;
    return [{ ...around(items[Math.floor(items.length / 2)], LINE_STOP), tooltip, datum, backdrop: true }];
  }
  return items.flatMap((item) => {
    const { x = 0, y = 0, width = 0, height = 0, size, tooltip, datum } = item;
    if (marktype === 'group') return (item.items ?? []).flatMap((mark) => stopsIn(mark, left + x, top + y));
    if (!tooltip) return [];
    const box = marktype === 'symbol' ? around(item, Math.sqrt(size ?? 0)) : { x: left + x, y: top + y, width, height };
    return { ...box, tooltip, datum, backdrop: datum.backdrop };
  });
}

/** Every mark that has a tooltip, the backdrop last. */
export function sceneStops(view: View): Stop[] {
  const [left, top] = view.origin();
  const { root } = view.scenegraph() as unknown as { root: SceneMark };
  const stops = stopsIn(root, PADDING + left, PADDING + top);
  return stops.sort((a, b) => Number(a.backdrop ?? false) - Number(b.backdrop ?? false));
}
