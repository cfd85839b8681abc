import { formatMetric, metricInfo, type MetricName, metricsIn, metricValue } from '../../../src/core/evaluate/metrics';
import { repeatedSentence, ROW_SET_NAMES } from '../../../src/core/evaluate/score-words';
import { plural } from '../../../src/core/words';
import type { EvaluateResult } from '../../../src/jobs/train/evaluate';
import { Button, Section } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { describeAveraging, rowSetLabel } from './words';
import { VerdictLine } from '../../shared/verdict-line';

const LEADING: MetricName[] = ['accuracy', 'auc', 'f1', 'rmse', 'mae', 'r2', 'deviance-explained'];

/** Each set of rows beside the baseline: a few measures at first, and all of them with explanations on request. */
export function ScoreTable({ result, pending }: { result: EvaluateResult; pending: boolean }) {
  const [showsAll, setShowsAll] = useSavedState('evaluate.all', false);
  const { comparison, baseline, rowSets, repeated, verdict } = result;
  const columns = [
    ...comparison.map(({ rowSet, metrics }) => ({
      title: rowSetLabel(rowSet),
      rows: metrics ? plural(metrics.rows, 'row') : '…',
      style: rowSet === rowSets[0] && !repeated?.leads ? 'evaluate-honest' : undefined,
      metrics,
    })),
    { title: 'Baseline', rows: `${ROW_SET_NAMES[baseline.rowSet]} rows`, style: 'muted', metrics: baseline.metrics },
  ];
  const names = metricsIn(baseline.metrics).filter((name) => showsAll || LEADING.includes(name));
  const toggle = (
    <Button kind="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? 'Fewer measures' : 'All measures, explained'}
    </Button>
  );
  return (
    <Section title="Scores" actions={toggle}>
      {verdict ? (
        <VerdictLine verdict={verdict} />
      ) : (
        pending && <p class="evaluate-verdict muted">Cross-validating for a verdict…</p>
      )}
      {repeated && <p>{repeatedSentence(repeated)}</p>}
      <div class="table-scroll">
        <table class="table evaluate-scores">
          <thead>
            <tr>
              <td />
              {columns.map(({ title, rows }) => (
                <th scope="col">
                  {title} <small>{rows}</small>
                </th>
              ))}
            </tr>
          </thead>
          {names.map((name) => (
            <tbody key={name}>
              <tr>
                <th scope="row" title={metricInfo[name].explanation} tabIndex={0}>
                  {metricInfo[name].label}
                </th>
                {columns.map(({ metrics, style }) => (
                  <td class={style}>{metrics ? formatMetric(name, metricValue(metrics, name)) : '…'}</td>
                ))}
              </tr>
              {showsAll && (
                <tr>
                  <td class="evaluate-explanation" colSpan={columns.length + 1}>
                    {metricInfo[name].explanation}
                  </td>
                </tr>
              )}
            </tbody>
          ))}
        </table>
      </div>
      {showsAll && <p class="muted evaluate-note">{describeAveraging(result)}</p>}
    </Section>
  );
}
