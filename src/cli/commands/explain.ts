import { Option } from 'commander';
import * as z from 'zod';
import { wholeNumber } from '../../core/experiment';
import { linkWords } from '../../core/explain/shap/scale-words';
import type { Progress } from '../../core/parallel';
import { parseSettings } from '../../core/parse-settings';
import { plural, quoted } from '../../core/words';
import type { ExplainedRow, FileExplanation } from '../../jobs/predict/explain-file';
import { numberOrText } from '../flags/values';
import { modelCommand } from '../model-command';
import type { Cell } from '../output/csv-output';
import { noticeLines } from '../output/notices';
import { withProgressBar } from '../output/progress-bar';
import { print } from '../output/terminal';

const LONG_SECONDS = 5;

const optionsSchema = z.object({ rows: wholeNumber(1).optional(), class: z.string().optional() });

function duration(seconds: number): string {
  if (seconds < 100) return plural(Math.round(seconds), 'second');
  return seconds < 6000 ? plural(Math.round(seconds / 60), 'minute') : plural(Math.round(seconds / 3600), 'hour');
}

/** Null where the wait is too short to mention. */
export const estimateSentence = (rows: number, seconds: number): string | null =>
  seconds < LONG_SECONDS
    ? null
    : `Explaining ${plural(rows, 'row')} will take about ${duration(seconds)}; --rows N explains only the first N.`;

const classSentence = ({ class: label, link }: FileExplanation): string =>
  `Explaining the ${linkWords(link)?.name ?? 'probability'} of ${label === null ? "each row's predicted class" : quoted(label)}; --class NAME chooses another.`;

const rateSentence = (per: string): string =>
  `The values add up to the rate per unit of ${quoted(per)}; times a row's ${quoted(per)}, that is its predicted count.`;

function scaleSentences({ link, per }: FileExplanation): string[] {
  const words = linkWords(link);
  if (!words) return per === null ? [] : [rateSentence(per)];
  const rate = per === null ? '' : ` The prediction is the rate per unit of ${quoted(per)}.`;
  return [`${words.note} The column ${words.column} holds their sum with the baseline.${rate}`];
}

const headerOf = ({ task, per, link, features }: FileExplanation): Cell[] => [
  'line',
  'baseline',
  per === null ? 'prediction' : 'rate',
  ...(task === 'regression' ? [] : ['probability']),
  ...(link === 'identity' ? [] : [linkWords(link)?.column ?? '']),
  ...features.map((name) => `shap_${name}`),
];

const recordOf = ({ line, baseline, label, value, total, shap }: ExplainedRow, { link }: FileExplanation): Cell[] => [
  line,
  baseline,
  ...(label === null ? [] : [label]),
  value,
  ...(link === 'identity' ? [] : [total]),
  ...shap,
];

/** Writes each batch as it comes. The progress bar waits until the time estimate is printed, which it would garble. */
function batchWriter(write: (records: Cell[][]) => void, onProgress?: (progress: Progress) => void) {
  let done = 0;
  let isEstimated = false;
  return (part: FileExplanation) => {
    const { batch, rows, notices, secondsLeft } = part;
    if (done === 0) {
      print(process.stderr, noticeLines(notices, {}));
      if (part.task === 'classification') print(process.stderr, [classSentence(part)]);
      for (const sentence of scaleSentences(part)) print(process.stderr, [sentence]);
      write([headerOf(part)]);
    }
    write(batch.map((row) => recordOf(row, part)));
    done += batch.length;
    if (!isEstimated && secondsLeft !== null) {
      const sentence = estimateSentence(rows, secondsLeft);
      if (sentence) print(process.stderr, [sentence]);
      isEstimated = true;
    }
    if (isEstimated) onProgress?.({ label: 'Explaining rows', share: done / rows });
  };
}

export const explain = () =>
  modelCommand({
    name: 'explain',
    description: "Write each row's SHAP values: how much each column moved a saved model's prediction.",
    options: [
      new Option('--rows <n>', 'Explain only this many rows, from the top (default: all).').argParser(numberOrText),
      new Option(
        '--class <name>',
        "The class to explain (default: the positive one of two, else each row's predicted class).",
      ),
    ],
    details: [
      'What adds up, in each row:',
      '  For a number:  baseline + all shap_<column> = prediction',
      '  For classes:   baseline + all shap_<column> = probability',
      '',
      'For classes, prediction names the predicted class, and the other columns are',
      'about the probability of the class that is explained.',
      '',
      'Boosted trees add up on another scale, in a column of its own: log_odds for',
      'two classes, score for more, and log_prediction for counts.',
    ],
    async run({ input, options, session, output }) {
      const request = { ...input, ...parseSettings(optionsSchema, options) };
      const work = (onProgress?: (progress: Progress) => void) =>
        output.writing((write) => session.job('explainFile', request, { onPartial: batchWriter(write, onProgress) }));
      const rowsFillTerminal = options.out === undefined && process.stdout.isTTY;
      const {
        task,
        class: label,
        link,
        features,
        rows,
        notices,
      } = await (rowsFillTerminal ? work() : withProgressBar(work));
      return { task, class: label, ...(link !== 'identity' && { link }), features, rows, notices };
    },
  });
