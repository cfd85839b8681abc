import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, ZoomTransform, zoomTransform } from 'd3-zoom';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Size } from '../use-size';
import { fitted, fittedAround, type Transform, isReadable, revealing } from './framing';
import { boundsOf, type TreeLayout } from './layout';

const SCALES: [number, number] = [0.005, 3];
/** A press that moves no further than this is a click, not a drag. */
const CLICK_DISTANCE = 4;

/**
 * Zoom and pan. The camera fits the tree automatically until the user moves it, and again after Fit. If the tree is too
 * large to read, it centres on the `followed` node.
 */
export function useCamera(layout: TreeLayout, size: Size, followed: string | null) {
  const svg = useRef<SVGSVGElement>(null);
  const [frame, setFrame] = useState<Transform>(() => fitted(layout, size));
  const state = useRef({ moved: false, layout, anchor: null as string | null }).current;
  const behavior = useMemo(() => zoom<SVGSVGElement, unknown>().scaleExtent(SCALES).clickDistance(CLICK_DISTANCE), []);
  const surface = () => select(svg.current as SVGSVGElement);
  const current = () => zoomTransform(svg.current as SVGSVGElement);
  const moveTo = ({ k, x, y }: Transform) => behavior.transform(surface(), new ZoomTransform(k, x, y));

  useLayoutEffect(() => {
    behavior.on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (sourceEvent) state.moved = true;
      setFrame(transform);
    });
    surface().call(behavior).on('dblclick.zoom', null);
  }, []);

  useLayoutEffect(() => {
    const { layout: previous, anchor } = state;
    state.layout = layout;
    state.anchor = null;
    if (previous.direction !== layout.direction) state.moved = false;
    const [before, after] = [previous, layout].map(({ byPath }) => (anchor === null ? undefined : byPath.get(anchor)));
    if (!state.moved && (!after || isReadable(fitted(layout, size)))) {
      const node = followed === null ? undefined : layout.byPath.get(followed);
      return moveTo(node ? fittedAround(layout, boundsOf([node]), size) : fitted(layout, size));
    }

    const { k, x, y } = current();
    if (before && after) {
      // The node that was opened or closed stays under the pointer, unless its children need the room.
      const held = { k, x: x + k * (before.x - after.x), y: y + k * (before.y - after.y) };
      state.moved = true;
      return moveTo(revealing(held, boundsOf(layout.nodes.filter((it) => it === after || it.parent === after)), size));
    }
    const inView = layout.nodes.some((it) => {
      const [left, top] = [x + k * it.x, y + k * it.y];
      return left > 0 && left < size.width && top > 0 && top < size.height;
    });
    if (!inView) moveTo(fitted(layout, size));
  }, [layout, size.width, size.height]);

  return {
    svg,
    frame,
    zoomBy(factor: number) {
      state.moved = true;
      behavior.scaleBy(surface(), factor);
    },
    fit: () => {
      state.moved = false;
      moveTo(fitted(layout, size));
    },
    reveal(path: string) {
      const placed = layout.byPath.get(path);
      if (placed) moveTo(revealing(current(), boundsOf([placed]), size));
    },
    /** Keeps this node in place through the next change of layout. */
    hold(path: string) {
      state.anchor = path;
    },
  };
}
