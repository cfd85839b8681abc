import { predictionInWords } from '../../core/explain/nodes/outcome-words';
import type { VisibleNode, VisibleTree } from '../../core/explain/nodes/visible-tree';
import { formatShare } from '../../core/numbers';
import { plural } from '../../core/words';
import type { Line } from './terminal';

/** The guide lines in front of a node. A left child has a sibling still to come. */
const branches = (path: string): string =>
  [...path]
    .map((turn, level) => {
      if (level === path.length - 1) return turn === 'L' ? '├─ ' : '└─ ';
      return turn === 'L' ? '│  ' : '   ';
    })
    .join('');

function describeNode({ target }: VisibleTree, node: VisibleNode): string {
  const { answer, question, outcome, rows, leaves, open } = node;
  const condition = answer?.words ?? 'All training rows';
  if (open) return `${condition} (${plural(rows, 'row')})`;
  const share = outcome.kind === 'classes' ? `${formatShare(outcome.counts[outcome.predicted], rows)} of ` : '';
  const more = question ? `, split further into ${plural(leaves, 'leaf', 'leaves')}` : '';
  return `${condition} → ${predictionInWords(target, node)} (${share}${plural(rows, 'row')}${more})`;
}

/** The top of a tree as an outline in the file's own words. */
export const splitLines = (tree: VisibleTree): Line[] =>
  tree.nodes.map((node) => branches(node.path) + describeNode(tree, node));
