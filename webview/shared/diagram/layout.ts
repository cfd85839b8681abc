import { stratify, tree as tidyTree } from 'd3-hierarchy';
import type { Opening, VisibleNode } from '../../../src/core/explain/nodes/visible-tree';
import type { Size } from '../use-size';

/** Where the children of a node lie. */
export type Direction = 'down' | 'right';

export interface Box extends Size {
  x: number;
  y: number;
}

export const CARD: Size = { width: 132, height: 90 };
/** The height of the edge label above a card. TOGGLE_REACH is how far the toggle sticks out of the card. */
export const LABEL_HEIGHT = 22;
const TOGGLE_REACH = 12;
/** Levels move apart where an edge would otherwise be flatter than this. */
const LEAST_SLOPE = 0.2;

const PITCH = {
  down: { across: CARD.width + 12, along: CARD.height + 64 },
  right: { across: CARD.height + LABEL_HEIGHT + 6, along: CARD.width + 34 },
};

/** Below this the text of a card is too small to read. */
export const READABLE_SCALE = 0.85;

/** `x` and `y` are the card's top left corner. */
export interface PlacedNode {
  node: VisibleNode;
  x: number;
  y: number;
  parent: PlacedNode | null;
}

export interface TreeLayout {
  direction: Direction;
  /** In pre-order: each node comes before its children. */
  nodes: PlacedNode[];
  byPath: Map<string, PlacedNode>;
  bounds: Box;
}

export function boundsOf(nodes: PlacedNode[]): Box {
  const x = Math.min(...nodes.map((placed) => placed.x));
  const y = Math.min(...nodes.map((placed) => placed.y - (placed.parent ? LABEL_HEIGHT : 0)));
  const right = Math.max(...nodes.map((placed) => placed.x)) + CARD.width;
  const bottom = Math.max(...nodes.map((placed) => placed.y)) + CARD.height;
  return { x, y, width: right - x + TOGGLE_REACH, height: bottom - y + TOGGLE_REACH };
}

export function layOut(visible: VisibleNode[], direction: Direction): TreeLayout {
  const { across, along } = PITCH[direction];
  // d3 reads an empty id as none, and the root's path is empty.
  const hierarchy = stratify<VisibleNode>()
    .id(({ path }) => `/${path}`)
    .parentId(({ path }) => (path ? `/${path.slice(0, -1)}` : null))(visible);
  const root = tidyTree<VisibleNode>()
    .nodeSize([across, 1])
    .separation(() => 1)(hierarchy);
  const steps = new Array<number>(root.height).fill(along);
  for (const { source, target } of root.links()) {
    steps[source.depth] = Math.max(steps[source.depth], LEAST_SLOPE * Math.abs(target.x - source.x));
  }
  const byPath = new Map<string, PlacedNode>();
  root.eachBefore(({ data: node, x, depth }) => {
    const parent = node.path ? (byPath.get(node.path.slice(0, -1)) ?? null) : null;
    const y = steps.slice(0, depth).reduce((sum, step) => sum + step, 0);
    byPath.set(node.path, direction === 'down' ? { node, x, y, parent } : { node, x: y, y: x, parent });
  });
  const nodes = [...byPath.values()];
  return { direction, nodes, byPath, bounds: boundsOf(nodes) };
}

/** How much of a tree can be read at once in a viewport. */
export function roomIn({ width, height }: Size, direction: Direction): Opening['room'] {
  const { across, along } = PITCH[direction];
  const [breadth, length] = direction === 'down' ? [width, height] : [height, width];
  const card = direction === 'down' ? CARD.height : CARD.width;
  return {
    levels: Math.max(1, Math.floor((length / READABLE_SCALE - card - 2 * TOGGLE_REACH) / along)),
    ends: Math.max(2, Math.floor((breadth / READABLE_SCALE - 2 * TOGGLE_REACH) / across)),
  };
}

/** Four cards side by side need about 540 pixels. */
export const directionFor = ({ width }: Size): Direction => (width < 540 ? 'right' : 'down');
