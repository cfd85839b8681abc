import { formatMetric, metricInfo, type MetricName, metricValue } from '../../../src/core/evaluate/metrics';
import type { Tuning } from '../../../src/core/experiment';
import { formatCount } from '../../../src/core/numbers';
import { settingLabels } from '../../../src/core/setting-names';
import { byMerit, type Candidate, countDropped, formatEstimate, takePatch } from '../../../src/core/train/tune/choice';
import { formatValue, keyOf, namesIn, releasePatch, type Tuned } from '../../../src/core/train/tune/settings';
import { plural } from '../../../src/core/words';
import type { TrainResult } from '../../../src/jobs/train/train';
import type { TuneResult } from '../../../src/jobs/train/tune';
import { Chart } from '../../shared/charts/chart';
import { Button, Icon, Section } from '../../shared/components';
import type { ViewProps } from '../../shared/view';
import { TuneTable } from './table';
import { tuneChart } from './tune-chart';

const CHART_KEY = 'Each dot is a candidate. The best is ringed, and the band reaches one standard error from it.';

const inWords = (settings: Tuned): string =>
  namesIn(settings)
    .map((name) => `${settingLabels[name].toLowerCase()} ${formatValue(settings[name])}`)
    .join(', ');

function describeTest({ metrics }: TrainResult, metric: MetricName): string {
  if (!metrics.test) return 'No rows are held out to test it on.';
  const score = formatMetric(metric, metricValue(metrics.test, metric));
  return `${metricInfo[metric].label} ${score} on the ${plural(metrics.test.rows, 'test row')}.`;
}

function describeSearch({ candidates, folds, held }: TuneResult): string {
  const done = candidates.filter((candidate) => candidate.done).length;
  const share = done < candidates.length ? `${formatCount(done)} of ` : '';
  const rest = namesIn(held).length > 0 ? `, all with ${inWords(held)}` : '';
  const dropped = countDropped(candidates);
  const race = dropped > 0 ? ` ${plural(dropped, 'clear loser was', 'clear losers were')} dropped early.` : '';
  return `${share}${plural(candidates.length, 'candidate')} scored on ${folds} folds${rest}.${race}`;
}

export function TuneResults({
  experiment,
  summary,
  change,
  result,
  locked,
}: ViewProps & { result: TuneResult; locked: boolean }) {
  const { metric, best, simplest, held } = result;
  const { label } = metricInfo[metric];
  const take = (candidate: Candidate, rule: Tuning['rule']) =>
    change({ ...releasePatch(experiment), ...takePatch(result, candidate, rule) });
  const inUse = result.candidates.find(({ settings }) => {
    const all = { ...held, ...settings };
    return experiment.tuning && namesIn(all).every((name) => experiment[name] === all[name]);
  });

  const offer = (candidate: Candidate, rule: 'best' | 'one-se', title: string) => (
    <div class="tune-offer" role="group" aria-label={title}>
      <h3>{title}</h3>
      <p class="tune-score">
        {label} {formatEstimate(metric, candidate)}
      </p>
      <p class="muted">
        {plural(candidate.leaves, 'leaf', 'leaves')}
        {candidate.trees > 1 && ' a tree'}, with {inWords(candidate.settings)}.
      </p>
      {inUse && keyOf(inUse.settings) === keyOf(candidate.settings) ? (
        <p class="tune-taken">
          <Icon name="check" /> In use
        </p>
      ) : (
        <Button
          kind={rule === 'best' ? 'primary' : 'secondary'}
          disabled={locked}
          onClick={() => take(candidate, rule)}
        >
          {rule === 'best' ? 'Use the best' : 'Use the simplest'}
        </Button>
      )}
    </div>
  );
  const [leader] = result.candidates.toSorted(byMerit(metric));
  const chartKey = CHART_KEY + (countDropped(result.candidates) > 0 ? ' A cross is one that was dropped early.' : '');
  const oneOffer = best && simplest && keyOf(best.settings) === keyOf(simplest.settings);

  return (
    <>
      <Section title="Results" description={describeSearch(result)}>
        <div class="tune-offers">
          {!best && result.candidates.every(({ score }) => score !== null) && (
            <div class="tune-offer" role="group" aria-label="Leading so far">
              <h3>Leading after {plural(leader.folds, 'fold')}</h3>
              <p class="tune-score">
                {label} {formatEstimate(metric, leader)}
              </p>
              <p class="muted">With {inWords(leader.settings)}.</p>
            </div>
          )}
          {best && offer(best, 'best', oneOffer ? 'Best, and the simplest within one standard error' : 'Best')}
          {simplest && !oneOffer && offer(simplest, 'one-se', 'Simplest within one standard error')}
        </div>
        {inUse && (
          <p class="tune-test" role="status">
            <strong>Refitted on all training rows. {describeTest(summary, metric)}</strong>{' '}
            <span class="muted">
              The best of many cross-validated scores runs a little high. The test score is fair, as long as you do not
              choose by it.
            </span>{' '}
            <Button kind="link" onClick={() => change(releasePatch(experiment))}>
              Back to automatic settings
            </Button>
          </p>
        )}
      </Section>
      <Section
        title={`${label} against each setting`}
        description={`${metricInfo[metric].higherIsBetter ? 'Higher' : 'Lower'} is better. ${chartKey}`}
      >
        <div class="tune-charts">
          {result.axes.map((axis) => (
            <div key={axis.name}>
              <Chart
                label={`${label} against ${settingLabels[axis.name].toLowerCase()}`}
                spec={(frame) => tuneChart(result, axis, frame)}
                inputs={[result]}
              />
            </div>
          ))}
        </div>
      </Section>
      <TuneTable result={result} inUse={inUse} locked={locked} take={take} />
    </>
  );
}
