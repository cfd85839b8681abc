import { KINDS, type ModelKind } from '../kinds';
import type { Notice } from '../notice';
import { formatCount } from '../numbers';
import type { Interval } from './certainty';
import { formatMetric, type Metrics, metricValue } from './metrics';
import type { RowSet } from './row-sets';
import { headlineMetric, metricInSentence } from './score-words';

export interface Verdict {
  code: 'no-better-than-baseline' | 'underfitted' | 'fine' | 'overfitted' | 'suspect';
  /** Why, in a few sentences. */
  message: string;
  /** Set where only its decisions are no better than the baseline's, as is usual for a rare event. */
  hasUsefulProbabilities?: true;
}

const TITLES: Record<Verdict['code'], string> = {
  'no-better-than-baseline': 'No better than the baseline',
  underfitted: 'Underfitted',
  fine: 'The fit is fine',
  overfitted: 'Overfitted',
  suspect: 'Suspect',
};

export const verdictTitle = ({ code, hasUsefulProbabilities }: Verdict): string =>
  hasUsefulProbabilities ? 'Useful probabilities, weak decisions' : TITLES[code];

/** The model's and the baseline's scores on one set of held-out rows. */
export interface Trial {
  rowSet: RowSet;
  metrics: Metrics;
  baseline: Metrics;
  /** The headline metric's confidence interval, set when the rows are few. */
  interval?: Interval | null;
}

export interface Evidence {
  kind: ModelKind;
  train: Metrics;
  /** The scores that the headline reports. */
  lead: Trial;
  second?: Trial;
  /** Whether a threshold or class weights trade accuracy for a class on purpose. */
  isTilted: boolean;
  /** The automatic depth, and the share of the baseline's loss that it saves on held-out training rows. */
  automatic?: { depth: number; isShallower: boolean; saves: number };
}

/** These two are shares of the baseline's loss. */
const CLEAR_GAIN = 0.03;
const WIDE_GAP = 0.15;
/** For rare events: the fall in total deviance that rules out chance, and the smallest relative gain that counts. */
const RARE_EVENTS = { drop: 20, leastGain: 0.005 };
/** The share of the baseline's balanced error that decisions must remove. */
const USEFUL_DECISIONS = 0.1;
/** A held-out loss within this factor of the training loss is nearly the same. */
const CLOSE_FACTOR = 1.5;

const WHERE: Record<RowSet, string> = {
  test: 'on the test rows',
  crossValidated: 'in cross-validation',
  outOfBag: 'on out-of-bag rows',
  train: 'on the training rows',
};

const ON_TRAINING_SCORE: Record<ModelKind, string> = {
  tree: 'Its training score is too optimistic.',
  forest: 'A much better training score is normal for a forest.',
  boosted: 'A much better training score is normal for boosted trees.',
};

export const hasLeak = (notices: Notice[]): boolean => notices.some(({ code }) => code === 'leak');

export const SUSPECT: Verdict = {
  code: 'suspect',
  message: 'The target may leak into the columns, so these scores cannot be trusted while the leak warning stands.',
};

const lossOf = (metrics: Metrics): number =>
  ('accuracy' in metrics ? metrics.brier : metrics.ofMedians ? metrics.mae : (metrics.deviance ?? metrics.mse)) ?? NaN;

/** The share of the baseline's Brier score, or of a regression's loss, that the model removes. */
export const gainOf = ({ metrics, baseline }: Trial): number =>
  lossOf(baseline) > 0 ? 1 - lossOf(metrics) / lossOf(baseline) : 0;

/** Most of the deviance of rare events is irreducible, so with enough rows a smaller gain counts as clear. */
function clearGain({ metrics, baseline }: Trial): number {
  if (!('deviance' in metrics) || !(lossOf(baseline) > 0)) return CLEAR_GAIN;
  const beyondChance = (RARE_EVENTS.drop * Math.max(1, lossOf(metrics))) / (metrics.rows * lossOf(baseline));
  return Math.min(CLEAR_GAIN, Math.max(RARE_EVENTS.leastGain, beyondChance));
}

/** Telling a risk of 1 in 1,000 from 1 in 50 barely changes the Brier score, so this checks the log loss. */
function predictsRareClass({ metrics, baseline }: Trial): boolean {
  const [own, guess] = [metrics, baseline].map((of) => metricValue(of, 'log-loss') ?? NaN);
  return own < (1 - CLEAR_GAIN) * guess && 2 * metrics.rows * (guess - own) > RARE_EVENTS.drop;
}

/** Such as "RMSE 917 against 785". */
function against({ metrics, baseline }: Trial, name = headlineMetric(metrics)): string {
  const [own, guess] = [metrics, baseline].map((of) => formatMetric(name, metricValue(of, name)));
  return `${metricInSentence(name)} ${own} against ${guess}`;
}

const lossAgainst = (trial: Trial) =>
  against(trial, 'accuracy' in trial.metrics ? 'brier' : headlineMetric(trial.metrics));

function decisionsInWords(trial: Trial): string {
  const { metrics } = trial;
  if (!('accuracy' in metrics) || metrics.found === null || !metrics.positives) {
    return `${against(trial)}, ${against(trial, 'balanced-accuracy')}`;
  }
  return `${against(trial)}, finding ${formatCount(metrics.found)} of ${formatCount(metrics.positives)}`;
}

const isMoreAccurate = ({ metrics, baseline }: Trial) =>
  (metricValue(metrics, 'accuracy') ?? 1) > (metricValue(baseline, 'accuracy') ?? 0);

function decidesWell({ lead, isTilted }: Evidence): boolean {
  const [own, guess] = [lead.metrics, lead.baseline].map((of) => metricValue(of, 'balanced-accuracy') ?? 0);
  return own - guess > USEFUL_DECISIONS * (1 - guess) && (isTilted || isMoreAccurate(lead));
}

function depthVerdict({ kind, automatic }: Evidence): Verdict | null {
  if (!automatic || automatic.saves <= CLEAR_GAIN) return null;
  const better = `${KINDS[kind].choosesDepth ? `depth ${automatic.depth}` : 'no limit on depth'} does clearly better on new rows`;
  return automatic.isShallower
    ? { code: 'overfitted', message: `It has learned noise in its training rows: ${better}.` }
    : { code: 'underfitted', message: `It is too simple for the pattern in the data: ${better}.` };
}

function fineVerdict({ kind, train, lead }: Evidence): Verdict {
  const { metrics, baseline, interval } = lead;
  const where = WHERE[lead.rowSet];
  const guess = metricValue(baseline, headlineMetric(metrics)) ?? NaN;
  const sentences = [
    isMoreAccurate(lead)
      ? `It beats the baseline ${where} (${against(lead)}).`
      : `Its probabilities beat the baseline ${where}, and its decisions give up accuracy to tell the classes apart (${decisionsInWords(lead)}).`,
    (metricValue(metrics, 'r2') ?? 0) < 0 &&
      'But its R² is below 0: these rows lie at another level than the training rows, and it follows them only in part.',
    interval && interval[0] <= guess && guess <= interval[1] && 'With so few rows, that gap may be chance.',
    lossOf(metrics) > CLOSE_FACTOR * lossOf(train) && ON_TRAINING_SCORE[kind],
  ];
  return { code: 'fine', message: sentences.filter(Boolean).join(' ') };
}

/** The first rule that holds decides. Probabilities are judged by their loss, and decisions by their accuracy. */
function firstRule(evidence: Evidence): Verdict {
  const { kind, train, lead, second, isTilted, automatic } = evidence;
  const noBetter = (message: string): Verdict => ({ code: 'no-better-than-baseline', message });
  const where = WHERE[lead.rowSet];
  const hasClasses = 'accuracy' in lead.metrics;
  const gain = gainOf(lead);
  const beatsBaseline = gain > clearGain(lead) || (hasClasses && predictsRareClass(lead));
  const decides = hasClasses && decidesWell(evidence);
  const byDepth = depthVerdict(evidence);
  if (!beatsBaseline && !decides) {
    const how = gain < -CLEAR_GAIN ? 'worse' : 'little or no better';
    const scores = hasClasses ? `${against(lead)}, ${lossAgainst(lead)}` : against(lead);
    return noBetter(`It is ${how} than the baseline ${where} (${scores}).${byDepth ? ` ${byDepth.message}` : ''}`);
  }
  if (hasClasses && !decides && (isTilted || !byDepth)) {
    const advice = 'found' in lead.metrics && lead.metrics.found !== null;
    const message =
      `Its probabilities beat the baseline ${where}, but its decisions are little or no better ` +
      `(${decisionsInWords(lead)}).${advice ? ' Another threshold may help.' : ''}`;
    return { ...noBetter(message), hasUsefulProbabilities: true };
  }
  if (byDepth) return byDepth;
  const hasGap = lossOf(lead.metrics) - lossOf(train) > WIDE_GAP * lossOf(lead.baseline);
  if (!beatsBaseline) {
    const message =
      `Its decisions tell the classes apart ${where} (${decisionsInWords(lead)}), ` +
      `but its probabilities are little or no better than the baseline's (${lossAgainst(lead)}).`;
    return hasGap ? { code: 'overfitted', message } : noBetter(message);
  }
  if (second && gain < WIDE_GAP && gainOf(second) <= 0 && second.metrics.rows > lead.metrics.rows) {
    return noBetter(`Its small gain ${where} (${against(lead)}) may be chance.`);
  }
  if (hasGap && KINDS[kind].choosesDepth && !automatic) {
    return { code: 'overfitted', message: `It does far better on its training rows than ${where}; try a lower depth.` };
  }
  return fineVerdict(evidence);
}

function disagreement({ lead, second }: Evidence): string {
  if (!second) return '';
  const [better, worse] = [lead, second].sort((a, b) => gainOf(b) - gainOf(a));
  const gap = gainOf(better) - gainOf(worse);
  const straddles = gainOf(better) > CLEAR_GAIN && gainOf(worse) <= CLEAR_GAIN;
  if (gap <= (straddles ? CLEAR_GAIN : WIDE_GAP)) return '';
  const cause =
    second.rowSet === 'test'
      ? 'There are too few test rows to rely on.'
      : 'The test rows may differ from the training rows.';
  return (
    ` The scores disagree: compared with the baseline, it does better ${WHERE[better.rowSet]} (${lossAgainst(better)}) ` +
    `than ${WHERE[worse.rowSet]} (${lossAgainst(worse)}). ${cause}`
  );
}

export function judge(evidence: Evidence): Verdict {
  const verdict = firstRule(evidence);
  return { ...verdict, message: verdict.message + disagreement(evidence) };
}
