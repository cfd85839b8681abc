import type { TreeLayout } from './layout';

const ARROWS = {
  down: ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'],
  right: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
};

/** The path of the node that an arrow key or Home moves to, or null for any other key. */
export function pathAfterKey(layout: TreeLayout, path: string, key: string): string | null {
  const [toParent, toChild, toPrevious, toNext] = ARROWS[layout.direction];
  if (key === 'Home') return '';
  if (key === toParent) return path.slice(0, -1);
  if (key === toChild) return layout.byPath.get(path)?.node.question ? `${path}L` : path;
  if (key !== toPrevious && key !== toNext) return null;
  const level = layout.nodes.map(({ node }) => node.path).filter((other) => other.length === path.length);
  return level[level.indexOf(path) + (key === toNext ? 1 : -1)] ?? path;
}

/** The node itself if it is visible, or else its nearest visible ancestor. */
export function nearestShown(layout: TreeLayout, path: string): string {
  return layout.byPath.has(path) ? path : nearestShown(layout, path.slice(0, -1));
}
