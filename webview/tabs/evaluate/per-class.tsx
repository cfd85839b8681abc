import type { ClassEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatMetric, metricInfo } from '../../../src/core/evaluate/metrics';
import { formatCount } from '../../../src/core/numbers';
import { CLASS_MEASURES } from '../../shared/class-measures';

export function PerClass({ evaluation }: { evaluation: ClassEvaluation }) {
  const { classes, classRows, perClass, average, metrics } = evaluation;
  const rows = [
    ...perClass.map((scores) => ({ name: classes[scores.classIndex], count: classRows[scores.classIndex], scores })),
    { name: 'Mean of all classes', count: metrics.rows, scores: average },
  ];
  return (
    <details class="evaluate-per-class">
      <summary>
        {perClass.length < classes.length
          ? `Each of the ${formatCount(perClass.length)} largest classes`
          : 'Each class'}{' '}
        against the rest, as a table
      </summary>
      <div class="table-scroll">
        <table class="table">
          <thead>
            <tr>
              <th scope="col">Class</th>
              <th scope="col">Rows</th>
              {CLASS_MEASURES.map((name) => (
                <th scope="col" title={metricInfo[name].explanation} tabIndex={0}>
                  {metricInfo[name].label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, count, scores }) => (
              <tr>
                <th scope="row">{name}</th>
                <td>{formatCount(count)}</td>
                {CLASS_MEASURES.map((measure) => (
                  <td>{formatMetric(measure, scores[measure])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}
