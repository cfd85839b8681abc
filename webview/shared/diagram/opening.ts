import type { VisibleNode } from '../../../src/core/explain/nodes/visible-tree';

/** The nodes that the user opened and closed, by path. */
interface Choices {
  opened: string[];
  closed: string[];
}

export const NO_CHOICES: Choices = { opened: [], closed: [] };

/** Expanding by levels stops at this many nodes, to keep the diagram responsive. Single nodes still expand. */
const MOST_NODES = 300;

export function withChoice({ opened, closed }: Choices, paths: string[], open: boolean): Choices {
  const changed = new Set(paths);
  const others = (list: string[]) => list.filter((path) => !changed.has(path));
  return open
    ? { opened: [...others(opened), ...paths], closed: others(closed) }
    : { opened: others(opened), closed: [...others(closed), ...paths] };
}

/** The closed nodes to open for one more level, the largest first where not all fit. */
export function nextLevel(nodes: VisibleNode[]): string[] {
  const closed = nodes.filter((node) => node.question && !node.open).sort((a, b) => b.rows - a.rows);
  return closed.slice(0, Math.max(0, Math.floor((MOST_NODES - nodes.length) / 2))).map((node) => node.path);
}

/** The deepest open nodes. */
export function lastLevel(nodes: VisibleNode[]): string[] {
  const open = nodes.filter((node) => node.open).map((node) => node.path);
  const deepest = Math.max(...open.map((path) => path.length));
  return open.filter((path) => path.length === deepest);
}
