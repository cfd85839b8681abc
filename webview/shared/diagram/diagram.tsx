import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { VisibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { IconButton } from '../components';
import { SavePicture } from '../pictures/save-picture';
import type { Size } from '../use-size';
import { NodeDetails } from './details';
import { Drawing, nodeId } from './drawing';
import { type Box, CARD, type Direction, layOut } from './layout';
import { nearestShown, pathAfterKey } from './navigation';
import { themePalette } from './palette';
import { treePicture } from './tree-picture';
import { useCamera } from './use-camera';

const ZOOM_STEP = 1.3;

interface DiagramProps {
  tree: VisibleTree;
  direction: Direction;
  size: Size;
  selected: string | null;
  /** The path of the leaf that the cursor's row reaches. */
  lit: string | null;
  /** Null closes the inspector. */
  onSelect: (path: string | null) => void;
  onToggle: (path: string, open: boolean) => void;
  /** Buttons to go beside those for zooming. */
  tools: ComponentChildren;
}

const pathUnder = ({ target }: Event) => (target as Element).closest('[data-path]')?.getAttribute('data-path') ?? null;

/** The drawing, with zoom, pan, collapse and details by pointer and by keyboard. */
export function Diagram({ tree, direction, size, selected, lit, onSelect, onToggle, tools }: DiagramProps) {
  const layout = useMemo(() => layOut(tree.nodes, direction), [tree, direction]);
  // Preact skips an unchanged element, so panning and hovering redraw no node.
  const drawing = useMemo(
    () => <Drawing tree={tree} layout={layout} palette={themePalette} selected={selected} lit={lit} />,
    [layout, selected, lit],
  );
  const followed = lit ?? selected;
  const camera = useCamera(layout, size, followed);
  const [hovered, setHovered] = useState<string | null>(null);
  const [wanted, setWanted] = useState('');
  const [byKeyboard, setByKeyboard] = useState(false);
  const focused = nearestShown(layout, wanted);
  const shownPath = byKeyboard ? focused : hovered;
  const shown = shownPath === null ? undefined : layout.byPath.get(shownPath);

  // The selected node needs no popover, since the inspector shows the same details.
  const detailed = shownPath === selected ? undefined : shown;

  useLayoutEffect(() => {
    if (followed !== null) camera.reveal(followed);
  }, [followed, size.width, size.height]);

  const toggle = (path: string) => {
    const node = layout.byPath.get(path)?.node;
    if (!node?.question) return;
    camera.hold(path);
    onToggle(path, !node.open);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = pathAfterKey(layout, focused, event.key);
    if (next !== null) {
      if (!layout.byPath.has(next)) toggle(focused);
      setWanted(next);
      camera.reveal(next);
    } else if (event.key === 'Enter') onSelect(focused);
    else if (event.key === ' ') {
      setWanted(focused);
      toggle(focused);
    } else if (event.key === '+' || event.key === '=') camera.zoomBy(ZOOM_STEP);
    else if (event.key === '-') camera.zoomBy(1 / ZOOM_STEP);
    else if (event.key === '0') camera.fit();
    else if (event.key === 'Escape') onSelect(null);
    else return;
    event.preventDefault();
    setHovered(null);
    setByKeyboard(event.key !== 'Escape');
  };

  const onClick = (event: MouseEvent) => {
    camera.svg.current?.focus();
    setByKeyboard(false);
    const path = pathUnder(event);
    if (path === null) return;
    setWanted(path);
    setHovered(null);
    if ((event.target as Element).closest('.toggle')) toggle(path);
    else onSelect(path);
  };

  const onPointerOver = (event: PointerEvent) => setHovered(event.buttons === 0 ? pathUnder(event) : null);

  const { k, x, y } = camera.frame;
  return (
    <>
      <svg
        ref={camera.svg}
        role="tree"
        tabindex={0}
        aria-label="Tree diagram. Arrow keys move, Enter inspects, Space expands or collapses, plus and minus zoom, 0 fits."
        aria-activedescendant={nodeId(focused)}
        aria-describedby={detailed && 'node-details'}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onFocus={(event) => setByKeyboard(event.currentTarget.matches(':focus-visible'))}
        onBlur={() => setByKeyboard(false)}
        onPointerOver={onPointerOver}
        onPointerMove={(event) => (event.movementX || event.movementY) && setByKeyboard(false)}
        onPointerLeave={() => setHovered(null)}
      >
        <g transform={`translate(${x} ${y}) scale(${k})`}>
          {drawing}
          {shown && (
            <rect class="ring" x={shown.x - 2} y={shown.y - 2} width={CARD.width + 4} height={CARD.height + 4} rx={8} />
          )}
        </g>
      </svg>
      <div class="diagram-tools" role="group" aria-label="Diagram">
        {tools}
        <IconButton icon="zoom-out" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="zoom-in" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton icon="target" label="Fit" onClick={camera.fit} />
        <SavePicture name="Tree" draw={() => treePicture(tree, layout)} />
      </div>
      {detailed && (
        <Popover
          beside={{ x: x + k * detailed.x, y: y + k * detailed.y, width: k * CARD.width, height: k * CARD.height }}
          within={size}
        >
          <NodeDetails tree={tree} placed={detailed} />
        </Popover>
      )}
    </>
  );
}

const POPOVER_GAP = 10;

/** To the right or left of a box where it fits, else below or above it. */
function Popover({ beside, within, children }: { beside: Box; within: Size; children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { offsetWidth: width, offsetHeight: height, style } = element.current as HTMLDivElement;
    const clear = (start: number, length: number, own: number, room: number) =>
      [start + length + POPOVER_GAP, start - POPOVER_GAP - own].find((at) => at >= 0 && at + own <= room);
    const inside = (at: number, own: number, room: number) => Math.max(0, Math.min(at, room - own));
    const left = clear(beside.x, beside.width, width, within.width);
    const top = left === undefined ? clear(beside.y, beside.height, height, within.height) : undefined;
    style.left = `${left ?? inside(beside.x, width, within.width)}px`;
    style.top = `${top ?? inside(beside.y, height, within.height)}px`;
  });
  return (
    <div ref={element} id="node-details" class="details" role="tooltip">
      {children}
    </div>
  );
}
