import type { VisibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { shapeKeys } from '../charts/shape-legend';
import { classColor, rampColor } from '../colors';
import { Drawing } from './drawing';
import type { TreeLayout } from './layout';
import { paper } from '../pictures/paper';
import { type Key, type Picture, picture } from '../pictures/picture';
import { perUnit } from '../../../src/core/explain/nodes/outcome-words';

const MOST_KEYS = 40;

function keysOf({ target }: VisibleTree): Key[] {
  const { name, classes } = target;
  if (classes.length === 0) {
    const ends = ['lower', 'higher'].map((label, position) => ({ label, color: rampColor(position) }));
    return [{ label: name + perUnit(target) }, ...ends, { label: '± root mean squared error' }];
  }
  // With more classes the colours cannot be told apart, and the cards name their classes anyway.
  const named = classes.length <= MOST_KEYS ? classes : [];
  return shapeKeys({
    title: name,
    keys: named.map((label, index) => ({ label, color: classColor(index, classes.length) })),
  });
}

/** A picture of every expanded node, regardless of the current zoom and pan. */
export function treePicture(tree: VisibleTree, layout: TreeLayout): Picture {
  const { x, y, ...size } = layout.bounds;
  const drawing = (
    <g transform={`translate(${-x} ${-y})`}>
      <Drawing tree={tree} layout={layout} palette={paper} still />
    </g>
  );
  return picture(`Decision tree for ${tree.target.name}`, size, keysOf(tree), drawing);
}
