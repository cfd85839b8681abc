import type { ComponentChildren } from 'preact';
import type { VisibleNode, VisibleTree } from '../../../../src/core/explain/nodes/visible-tree';
import { formatCount } from '../../../../src/core/numbers';
import { plural } from '../../../../src/core/words';
import { classColor } from '../../../shared/colors';
import { Icon, Swatch } from '../../../shared/components';
import { marksOf, resultsOf } from '../../../shared/diagram/node-results';

const CLASSES_SHOWN = 4;

/** What the node would score as a leaf, on training and held-out rows side by side. */
export function NodeResults({ tree, node }: { tree: VisibleTree; node: VisibleNode }) {
  const results = resultsOf(tree, node);
  const { classes } = tree.target;
  const present = [...classes.keys()]
    .filter((index) => results.some(({ counts }) => counts[index] > 0))
    .sort((a, b) => results[0].counts[b] - results[0].counts[a]);
  const rest = present.slice(CLASSES_SHOWN);
  const line = (heading: ComponentChildren, cell: (result: (typeof results)[number]) => string) => (
    <tr>
      <th scope="row">{heading}</th>
      {results.map((result) => (
        <td>{cell(result)}</td>
      ))}
    </tr>
  );
  return (
    <>
      <table class="table" aria-label="Results">
        <thead>
          <tr>
            <td />
            {results.map(({ name }) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {line('Rows', ({ rows }) => formatCount(rows))}
          {present.slice(0, CLASSES_SHOWN).map((index) =>
            line(
              <>
                <Swatch color={classColor(index, classes.length)} />
                {classes[index]}
              </>,
              ({ counts }) => formatCount(counts[index]),
            ),
          )}
          {rest.length > 0 &&
            line(plural(rest.length, 'other class', 'other classes'), ({ counts }) =>
              formatCount(rest.reduce((sum, index) => sum + counts[index], 0)),
            )}
          {line(
            `${classes.length > 0 ? 'Accuracy' : 'RMSE'}${node.question ? ' as a leaf' : ''}`,
            ({ score }) => score,
          )}
        </tbody>
      </table>
      {marksOf(tree, node).map(({ isWarning, sentence }) => (
        <div class={isWarning ? 'message message-warning' : 'message message-info'}>
          <Icon name={isWarning ? 'warning' : 'edit'} />
          <p>{sentence}</p>
        </div>
      ))}
    </>
  );
}
