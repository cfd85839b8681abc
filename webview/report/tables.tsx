import type { ClassEvaluation } from '../../src/core/evaluate/evaluation';
import { formatMetric, metricInfo, metricValue } from '../../src/core/evaluate/metrics';
import { ROW_SET_NAMES } from '../../src/core/evaluate/score-words';
import { formatCount } from '../../src/core/numbers';
import { formatInterval } from '../../src/core/report/result-sentences';
import type { ReportData } from '../../src/jobs/saved/report-data';
import { CLASS_MEASURES } from '../shared/class-measures';

const Head = ({ headings }: { headings: string[] }) => (
  <thead>
    <tr>
      {headings.map((heading) => (
        <th scope="col">{heading}</th>
      ))}
    </tr>
  </thead>
);

export function ScoreTable({ scores: { rowSet, measures }, evaluation }: ReportData) {
  const others = evaluation.comparison.filter((column) => column.rowSet !== rowSet).toReversed();
  const otherNames = others.map((column) => ROW_SET_NAMES[column.rowSet]);
  return (
    <table>
      <Head headings={['measure', ROW_SET_NAMES[rowSet], '95% interval', 'baseline', ...otherNames]} />
      <tbody>
        {measures.map((measure) => {
          const { metric, value, baseline } = measure;
          return (
            <tr>
              <th scope="row">
                {metricInfo[metric].label}
                <small>{metricInfo[metric].explanation}</small>
              </th>
              <td>
                <strong>{formatMetric(metric, value)}</strong>
              </td>
              <td>{formatInterval(measure)}</td>
              <td>{formatMetric(metric, baseline)}</td>
              {others.map(({ metrics }) => (
                <td>{formatMetric(metric, metrics && metricValue(metrics, metric))}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function ClassTable({ classes, classRows, perClass, positive }: ClassEvaluation) {
  const rates = 'Precision, sensitivity, specificity and F1 above are';
  return (
    <>
      <p class="muted">
        {rates} {positive === null ? 'means over the classes' : `those of ${classes[positive]}`}. Each class against the
        rest:
      </p>
      <table>
        <Head headings={['class', 'rows', ...CLASS_MEASURES.map((metric) => metricInfo[metric].label)]} />
        <tbody>
          {perClass.map((scores) => (
            <tr>
              <th scope="row">{classes[scores.classIndex]}</th>
              <td>{formatCount(classRows[scores.classIndex])}</td>
              {CLASS_MEASURES.map((metric) => (
                <td>{formatMetric(metric, scores[metric])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
