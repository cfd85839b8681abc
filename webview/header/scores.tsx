import { formatMetric, metricInfo, type Metrics, metricValue } from '../../src/core/evaluate/metrics';
import {
  baselineGuess,
  formatRange,
  headlineMetric,
  leadingScores,
  metricInSentence,
  repetitionInWords,
  ROW_SET_NAMES,
} from '../../src/core/evaluate/score-words';
import { verdictTitle } from '../../src/core/evaluate/verdict';
import { hasManyTrees, KINDS } from '../../src/core/kinds';
import { formatCount } from '../../src/core/numbers';
import { classInWords, plural } from '../../src/core/words';
import type { Provisional } from '../../src/jobs/train/provisional';
import type { TrainResult } from '../../src/jobs/train/train';

type Summary = TrainResult | Provisional;

const headline = (metrics: Metrics) =>
  formatMetric(headlineMetric(metrics), metricValue(metrics, headlineMetric(metrics)));

interface Fact {
  text: string;
  hint?: string;
}

/** Secondary measures, on the same rows as the leading score. */
function furtherMeasures(summary: Summary): Fact[] {
  const { target, positive } = summary;
  const { rowSet, metrics: best } = leadingScores(summary);
  const rows = ROW_SET_NAMES[rowSet];
  if (!('accuracy' in best)) {
    const name = 'deviance' in best ? 'deviance' : 'r2';
    const text = `${rows} ${metricInSentence(name)} ${formatMetric(name, metricValue(best, name))}`;
    return [{ text, hint: metricInfo[name].explanation }];
  }
  const auc = { text: `${rows} AUC ${formatMetric('auc', best.auc)}`, hint: metricInfo.auc.explanation };
  if (positive === null || best.found === null || best.positives === null) return [auc];
  const finds = `finds ${formatCount(best.found)} of ${formatCount(best.positives)}`;
  const name = classInWords(target, positive);
  return [
    auc,
    {
      text: name === positive ? `${finds} ${name}` : `${finds} with ${name}`,
      hint: `How many ${rows} rows of the positive class are predicted as that class.`,
    },
  ];
}

/** Caveats on the headline score: a doubtful verdict and the confidence interval. */
function doubts({ verdict, repetition, metrics }: TrainResult): Fact[] {
  const name = headlineMetric(metrics.train);
  const interval = repetition?.leads && repetition.intervals[name];
  const isDoubted = verdict?.code === 'suspect' || verdict?.code === 'no-better-than-baseline';
  return [
    ...(isDoubted ? [{ text: verdictTitle(verdict).toLowerCase(), hint: verdict.message }] : []),
    ...(interval
      ? [{ text: `95% interval ${formatRange(name, interval)}`, hint: 'Of the cross-validated score.' }]
      : []),
  ];
}

function size({ model, settings, chosen, rounds }: TrainResult): Fact {
  if (!KINDS[model.kind].hasRounds) {
    const leaves = plural(model.leaves, 'leaf', 'leaves');
    return { text: hasManyTrees(model.kind) ? `${plural(model.trees, 'tree')}, ${leaves}` : leaves };
  }
  const sentences = [
    `The learning rate is ${settings.learningRate}.`,
    'trees' in chosen && 'It stopped when the loss of held-out training rows stopped falling.',
    'maxLeaves' in chosen && 'Short trials chose the size of the trees.',
    rounds &&
      rounds.members > 1 &&
      `It averages ${rounds.members} boosted sequences, each trained without a different fold.`,
  ];
  return {
    text: `${plural(model.trees, 'round')}, up to ${settings.maxLeaves} leaves a tree`,
    hint: sentences.filter(Boolean).join(' '),
  };
}

function sizeSoFar({ model }: Provisional): Fact {
  return { text: `${plural(model.trees, KINDS[model.kind].hasRounds ? 'round' : 'tree')} so far` };
}

export function Scores({ summary }: { summary: Summary }) {
  const { metrics, rows, task } = summary;
  const isProvisional = 'awaited' in summary;
  const repetition = isProvisional ? null : summary.repetition;
  const awaited = isProvisional ? summary.awaited.map((set) => ROW_SET_NAMES[set]) : [];
  const leading = leadingScores(summary);
  const measure = metricInfo[headlineMetric(leading.metrics)];
  const guess =
    task === 'regression'
      ? 'deviance' in leading.metrics
        ? 'the overall rate'
        : `the ${baselineGuess(leading.metrics)}`
      : 'the most common class';
  const scores = [
    { name: 'training', of: metrics.train, hint: `On the ${plural(rows.train, 'row')} that the model learned from.` },
    {
      name: 'out-of-bag',
      of: metrics.outOfBag,
      hint: 'On training rows, each predicted by the trees that never saw it.',
    },
    {
      name: 'cross-validated',
      of: metrics.crossValidated,
      hint:
        repetition && metrics.crossValidated
          ? `From ${repetitionInWords(repetition, metrics.crossValidated.rows)}.`
          : 'On training rows, each predicted by a model trained without it.',
    },
    { name: 'test', of: metrics.test, hint: `On ${plural(rows.test, 'row')} that the model never saw.` },
    { name: 'baseline', of: leading.baseline, hint: `From always guessing ${guess} of the training rows.` },
  ];
  const facts: Fact[] = isProvisional
    ? [sizeSoFar(summary), ...furtherMeasures(summary)]
    : [...doubts(summary), ...furtherMeasures(summary), size(summary)];

  return (
    <div
      class="scores"
      role="group"
      aria-label={isProvisional ? 'Provisional scores' : 'Scores'}
      tabIndex={0}
      data-hints
    >
      <div class="score-row">
        <span class="score-measure" title={measure.explanation}>
          {measure.label}
        </span>
        <dl>
          {scores.map(
            ({ name, of, hint }) =>
              (of !== null || awaited.includes(name)) && (
                <div
                  key={name}
                  class={`score score-${name}${name === ROW_SET_NAMES[leading.rowSet] && leading.rowSet !== 'train' ? ' score-leading' : ''}`}
                  title={hint}
                >
                  <dt>{name}</dt> <dd>{of ? headline(of) : '…'}</dd>
                </div>
              ),
          )}
        </dl>
      </div>
      <ul class="facts">
        {isProvisional && (
          <li title="The model is still growing. Its scores and splits will change.">
            <strong class="provisional">Provisional</strong>{' '}
          </li>
        )}
        {facts.map(({ text, hint }) => (
          <li title={hint ?? text}>{text} </li>
        ))}
      </ul>
    </div>
  );
}
