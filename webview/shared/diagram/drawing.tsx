import { predictionInWords } from '../../../src/core/explain/nodes/outcome-words';
import type { VisibleNode, VisibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { plural } from '../../../src/core/words';
import { Card, Toggle } from './card';
import { Edge, EdgeLabel } from './edge';
import type { TreeLayout } from './layout';
import { sharedScale } from './node-look';
import { marksOf, resultsOf, scoreInWords } from './node-results';
import type { Palette } from './palette';

const FADED = 0.55;

export const nodeId = (path: string): string => `node-${path}`;

function spokenLabel(tree: VisibleTree, node: VisibleNode): string {
  const role = node.question ? `splits on ${node.question.column}` : `predicts ${predictionInWords(tree.target, node)}`;
  const results = resultsOf(tree, node).map(
    (result) => `${plural(result.rows, `${result.name} row`)}, ${scoreInWords(result)}`,
  );
  const marks = marksOf(tree, node).map(({ sentence }) => sentence);
  const about = `${node.answer?.words ?? 'All training rows'}: ${plural(node.rows, 'row')}, ${role}.`;
  return [about, `${results.join('; ')}.`, ...marks].join(' ');
}

interface DrawingProps {
  tree: VisibleTree;
  layout: TreeLayout;
  palette: Palette;
  /** True for a static picture, in which only collapsed nodes show a toggle. */
  still?: boolean;
  selected?: string | null;
  /** The path of a leaf to highlight. Nodes that are not on the way to it are faded. */
  lit?: string | null;
}

/** The picture of a tree, within layout.bounds. It has no state, handlers or style sheet, so it renders anywhere. */
export function Drawing({ tree, layout, palette, still, selected, lit = null }: DrawingProps) {
  const { direction, nodes } = layout;
  const scale = sharedScale(tree.nodes);
  const opacityOf = ({ path }: VisibleNode) =>
    lit === null || lit.startsWith(path) || path === selected ? undefined : FADED;
  return (
    <g font-family={palette.font}>
      <g aria-hidden="true">
        {nodes.map(
          (child) =>
            child.parent && (
              <g opacity={opacityOf(child.node)}>
                <Edge
                  child={child}
                  parent={child.parent}
                  direction={direction}
                  totalRows={tree.nodes[0].rows}
                  scale={scale}
                />
              </g>
            ),
        )}
      </g>
      {nodes.map(({ node, x, y }) => (
        <g
          key={node.path}
          id={nodeId(node.path)}
          // The root's path is empty, and is written as a bare attribute, which XML forbids.
          data-path={still ? undefined : node.path}
          transform={`translate(${x} ${y})`}
          role="treeitem"
          aria-level={node.path.length + 1}
          aria-expanded={node.question ? node.open : undefined}
          aria-selected={still ? undefined : node.path === selected}
          aria-current={lit?.startsWith(node.path) ? 'step' : undefined}
          opacity={opacityOf(node)}
        >
          {/* The card's abbreviations make no sense aloud, so it is a picture with a sentence for its text. */}
          <g role="img" aria-label={spokenLabel(tree, node)}>
            {node.answer && <EdgeLabel label={node.answer.label} direction={direction} palette={palette} />}
            <Card tree={tree} node={node} scale={scale} palette={palette} />
            {node.question && !(still && node.open) && (
              <Toggle open={node.open} direction={direction} palette={palette} />
            )}
          </g>
        </g>
      ))}
    </g>
  );
}
