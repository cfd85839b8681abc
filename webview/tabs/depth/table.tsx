import { metricInfo } from '../../../src/core/evaluate/metrics';
import type { SweepResult } from '../../../src/jobs/train/sweep';
import { formatDepthScore, seriesOf } from './depth-chart';
import { Button } from '../../shared/components';

interface DepthTableProps {
  sweep: SweepResult;
  current: number;
  setDepth: (depth: number) => void;
}

/** The chart's figures, and the way to pick a depth from them by keyboard. */
export function DepthTable({ sweep, current, setDepth }: DepthTableProps) {
  const series = seriesOf(sweep);
  return (
    <details class="depth-table">
      <summary>
        {metricInfo[sweep.metric].label} {sweep.byRounds ? 'by rounds' : 'at each depth'}, as a table
      </summary>
      <div class="table-scroll">
        <table class="table">
          <thead>
            <tr>
              <th scope="col">{sweep.byRounds ? 'Rounds' : 'Depth'}</th>
              {series.map(({ label }) => (
                <th scope="col">{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sweep.depths.map((scores) => (
              <tr key={scores.depth} aria-current={scores.depth === current}>
                <th scope="row">
                  <Button
                    kind="link"
                    aria-label={`Set the ${sweep.byRounds ? 'rounds' : 'depth'} to ${scores.depth}`}
                    onClick={() => setDepth(scores.depth)}
                  >
                    {scores.depth}
                  </Button>
                  {scores.depth === sweep.best && <span class="muted"> recommended</span>}
                </th>
                {series.map(({ key }) => (
                  <td>{formatDepthScore(sweep, scores, key)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}
