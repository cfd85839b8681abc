import { predictionInWords } from '../../../src/core/explain/nodes/outcome-words';
import { TINY_LEAF_ROWS, type VisibleNode, type VisibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { formatCount, formatFigure, formatShare } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { Icon, Swatch } from '../../shared/components';
import { predictionColor, sharedScale } from '../../shared/diagram/node-look';

function support({ outcome, rows }: VisibleNode): string {
  const counted = plural(rows, 'row');
  if (outcome.kind === 'number' && outcome.adds) return `for ${counted}`;
  if (outcome.kind === 'number') return `± ${formatFigure(outcome, outcome.spread, 3)} over ${counted}`;
  return `${formatShare(outcome.counts[outcome.predicted], rows)} of ${counted}`;
}

export function SplitList({ tree }: { tree: VisibleTree }) {
  const byPath = new Map(tree.nodes.map((node) => [node.path, node]));
  const scale = sharedScale(tree.nodes);
  const childrenOf = (path: string) => ['L', 'R'].flatMap((turn) => byPath.get(path + turn) ?? []);

  const ending = (node: VisibleNode) => {
    if (node.open) return <span class="muted">{plural(node.rows, 'row')}</span>;
    const prediction = predictionInWords(tree.target, node);
    return (
      <>
        <span class="split-prediction">
          → <Swatch color={predictionColor(node.outcome, scale)} />
          {node.question ? prediction : <strong>{prediction}</strong>}
        </span>{' '}
        <span class="muted">
          {support(node)}
          {node.question && `, split further into ${formatCount(node.leaves)} leaves`}
        </span>
        {!node.question && node.rows <= TINY_LEAF_ROWS && (
          <span class="split-tiny">
            <Icon name="warning" /> too few to trust
          </span>
        )}
      </>
    );
  };

  const list = (nodes: VisibleNode[]) => (
    <ul>
      {nodes.map((node) => (
        <li key={node.path}>
          <p>
            <span class="split-answer">{node.answer ? `If ${node.answer.words}` : 'Every row'}</span> {ending(node)}
          </p>
          {node.open && list(childrenOf(node.path))}
        </li>
      ))}
    </ul>
  );

  const [root] = tree.nodes;
  return (
    <div class="splits">
      {list(root.open ? childrenOf(root.path) : [root])}
      {tree.nodes.some((node) => node.question && !node.open) && (
        <p class="muted splits-rest">This is the top of the tree. The Tree tab opens the rest.</p>
      )}
    </div>
  );
}
