import { formatStep, predictionInWords } from '../../../src/core/explain/nodes/outcome-words';
import type { VisibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { formatCount, formatFigure, formatNumber, formatPercent, formatShare } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { Swatch } from '../components';
import type { PlacedNode } from './layout';
import { classParts, impurityNames, largestFirst } from './node-look';
import { marksOf, resultsOf, scoreInWords } from './node-results';

const CLASSES_SHOWN = 5;
const ANSWERS_SHOWN = 5;

/** Everything about one node, uncut. */
export function NodeDetails({ tree, placed }: { tree: VisibleTree; placed: PlacedNode }) {
  const { node } = placed;
  const { outcome, question, rows, rule: answers } = node;
  const earlier = Math.max(0, answers.length - ANSWERS_SHOWN);
  const step = outcome.kind === 'number' && outcome.adds ? formatStep(outcome.mean) : null;
  const parts = outcome.kind === 'classes' ? largestFirst(classParts(outcome.counts)) : [];
  return (
    <>
      <div>
        <strong>{plural(rows, 'training row')}</strong>{' '}
        {placed.parent && `(${formatShare(rows, tree.nodes[0].rows)}) where`}
        <ul>
          {earlier > 0 && <li class="muted">{plural(earlier, 'earlier condition')}</li>}
          {answers.slice(earlier).map((words) => (
            <li>{words}</li>
          ))}
        </ul>
      </div>
      <div>
        {parts.slice(0, CLASSES_SHOWN).map(({ index, count, color }) => (
          <p class="details-class">
            <Swatch color={color} />
            <span class="details-label">{tree.target.classes[index]}</span>
            {formatCount(count)} <span class="muted share">{formatShare(count, rows)}</span>
          </p>
        ))}
        {parts.length > CLASSES_SHOWN && (
          <p class="muted">and {plural(parts.length - CLASSES_SHOWN, 'more class', 'more classes')}</p>
        )}
        {step && question && <p>The leaves below add {step} on average.</p>}
        {outcome.kind === 'number' && !step && (
          <p>
            {outcome.isMedian ? 'Median' : 'Mean'} {formatFigure(outcome, outcome.mean, 6)},{' '}
            {outcome.isMedian ? 'root mean squared error' : 'standard deviation'}{' '}
            {formatFigure(outcome, outcome.spread)}
          </p>
        )}
        {outcome.kind === 'classes' && outcome.held && (
          <p>
            A constraint holds the probability of {tree.target.classes[outcome.predicted]} at{' '}
            {formatPercent(outcome.held[outcome.predicted])}.
          </p>
        )}
        {resultsOf(tree, node).map((result) => (
          <p>
            {plural(result.rows, `${result.name} row`)}: {scoreInWords(result)}
          </p>
        ))}
        {marksOf(tree, node).map(({ sentence }) => (
          <p>
            <strong>{sentence}</strong>
          </p>
        ))}
        {!step && (
          <p class="muted">
            Impurity ({impurityNames[tree.criterion]}) {formatNumber(node.impurity)}
          </p>
        )}
      </div>
      {question ? (
        <div>
          <p>
            Asks whether <strong>{question.answers[0].words}</strong>.
          </p>
          {question.notes.map((note) => (
            <p class="muted">{note}</p>
          ))}
          <p class="muted">
            Leads to {formatCount(node.leaves)} leaves. Click or press Enter to inspect it, Space to{' '}
            {node.open ? 'collapse' : 'expand'}.
          </p>
        </div>
      ) : (
        <div>
          <p>
            {step ? 'Adds' : 'Predicts'} <strong>{step ?? predictionInWords(tree.target, node)}</strong>.
          </p>
        </div>
      )}
    </>
  );
}
