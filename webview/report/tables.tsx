import { formatMetric, metricInfo } from '../../src/core/evaluate/metrics';
import { formatInterval } from '../../src/core/report/result-sentences';
import type { ReportScores } from '../../src/core/report/scores';
import { ROW_SET_LABELS } from '../views/evaluate-words';

export function ScoreTable({ scores: { rowSet, measures } }: { scores: ReportScores }) {
  return (
    <table>
      <thead>
        <tr>
          {['Measure', ROW_SET_LABELS[rowSet], '95% interval', 'Baseline', 'Training'].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {measures.map((measure) => (
          <tr>
            <th scope="row">
              {metricInfo[measure.metric].label}
              <small>{metricInfo[measure.metric].explanation}</small>
            </th>
            <td>
              <strong>{formatMetric(measure.metric, measure.value)}</strong>
            </td>
            <td>{formatInterval(measure)}</td>
            <td>{formatMetric(measure.metric, measure.baseline)}</td>
            <td>{formatMetric(measure.metric, measure.train)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
