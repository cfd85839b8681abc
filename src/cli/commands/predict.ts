import { Option } from 'commander';
import { formatMetric, metricInfo, metricsIn, metricValue } from '../../core/evaluate/metrics';
import { formatCount } from '../../core/numbers';
import type { Progress } from '../../core/parallel';
import type { FilePrediction } from '../../jobs/predict/predict-file';
import type { PredictionReport } from '../../jobs/predict/predict-report';
import { splitNames } from '../flags/values';
import { modelCommand } from '../model-command';
import { noticeLines } from '../output/notices';
import { withProgressBar } from '../output/progress-bar';
import { type Line, print, table } from '../output/terminal';

function scoreLines({ scores }: PredictionReport): Line[] {
  if (scores.length === 0) return [];
  const measures = metricsIn(scores[0].metrics).map((name) => [
    metricInfo[name].label,
    ...scores.map(({ metrics }) => formatMetric(name, metricValue(metrics, name))),
  ]);
  const counts = ['Rows', ...scores.map(({ rows }) => formatCount(rows))];
  const header = ['', ...scores.map(({ scoredAs }) => scoredAs)];
  return [...table(`l${'r'.repeat(scores.length)}`, header, [counts, ...measures]), ''];
}

export const predict = () =>
  modelCommand({
    name: 'predict',
    description: "Copy a file with a saved model's predictions added to each row.",
    options: [new Option('--keep <columns>', "Write only these of the file's columns, such as Id (default: all).")],
    async run({ input, options, session, output }) {
      const { path, force } = output;
      const keep = typeof options.keep === 'string' ? splitNames(options.keep) : undefined;
      const request = { ...input, keep, out: path === undefined ? undefined : { path, force } };
      const work = (onProgress?: (progress: Progress) => void) => {
        const onPartial = ({ share, output: bytes }: FilePrediction) => {
          if (bytes === undefined) onProgress?.({ label: 'Predicting', share });
          else output.writeRaw(Buffer.from(bytes, 'latin1'));
        };
        return session.job('predictFile', request, { onProgress, onPartial });
      };
      const { report } = await (path === undefined && process.stdout.isTTY ? work() : withProgressBar(work));
      if (!options.json) {
        print(process.stderr, noticeLines(report.notices, {}));
        print(path === undefined ? process.stderr : process.stdout, scoreLines(report));
      }
      return report;
    },
  });
