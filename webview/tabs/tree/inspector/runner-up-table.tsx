import type { RunnerUps } from '../../../../src/core/explain/nodes/runner-ups';
import type { VisibleNode } from '../../../../src/core/explain/nodes/visible-tree';
import { hasSetting } from '../../../../src/core/kinds';
import type { ModelSettings } from '../../../../src/core/model/model';
import { formatNumber, formatShare } from '../../../../src/core/numbers';
import { plural } from '../../../../src/core/words';
import { Button, Section } from '../../../shared/components';
import { impurityNames } from '../../../shared/diagram/node-look';

interface RunnerUpProps {
  runnerUps: RunnerUps;
  node: VisibleNode;
  settings: ModelSettings;
  onColumn: (column: string) => void;
  onForce: ((column: string) => void) | null;
}

export function RunnerUpTable({ runnerUps, node, settings, onColumn, onForce }: RunnerUpProps) {
  const { candidates, columns, hasParts, resamples } = runnerUps;
  const leading =
    (candidates.length < columns ? `The leaders among ${plural(columns, 'column')}` : 'All columns') +
    (hasParts ? ' or derived features' : '');
  const drawn = hasSetting(settings.kind, 'bootstrap')
    ? ` A forest's tree tries only ${settings.maxFeatures} of them at a node.`
    : '';
  return (
    <Section
      title="Runner-up splits"
      description={`${leading}, and how often each gives the best split in ${resamples} resamples of these rows.${drawn}`}
    >
      <table class="table runner-ups">
        <thead>
          <tr>
            <th scope="col">Best split</th>
            <th scope="col">{impurityNames[settings.criterion]}</th>
            <th scope="col">Wins</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {candidates.map(({ column, label, impurity, wins }) => {
            const isInUse =
              column === node.question?.column && node.question.answers.some((answer) => answer.label === label);
            return (
              <tr key={column}>
                <th scope="row">
                  <Button kind="link" title="Show this column's thresholds" onClick={() => onColumn(column)}>
                    {column}
                  </Button>{' '}
                  {label}
                </th>
                <td>{formatNumber(impurity)}</td>
                <td class="wins" style={{ backgroundSize: `${(100 * (wins ?? 0)) / resamples}% 3px` }}>
                  {wins === null ? '…' : formatShare(wins, resamples)}
                </td>
                <td>
                  {isInUse && <span class="muted">in use</span>}
                  {!isInUse && onForce && (
                    <Button kind="link" aria-label={`Force ${column}`} onClick={() => onForce(column)}>
                      Force
                    </Button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Section>
  );
}
