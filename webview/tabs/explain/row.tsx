import { ROW_SET_NAMES } from '../../../src/core/evaluate/score-words';
import { perUnit } from '../../../src/core/explain/nodes/outcome-words';
import { formatFigure, formatPercent } from '../../../src/core/numbers';
import { classInWords, quoted } from '../../../src/core/words';
import type { ReasonsResult } from '../../../src/jobs/explain/reasons';
import { Dimmed, JobStatus, Section, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { Waterfall } from './waterfall';
import { classOptions } from './words';
import { opensAsText, placeName } from '../../shared/file-rows';

const description = () =>
  "The SHAP values show how each column moves the prediction from the average to this row's. " +
  `${opensAsText() ? 'Put the cursor on a row of the file' : 'Click a point in a chart, or a row in the table,'} to see its own.`;

function Outcome({
  result: { target, prediction, probabilities, actual, rowSet, line, file },
}: {
  result: ReasonsResult;
}) {
  const isNumber = target.task === 'regression';
  const predicted = isNumber
    ? `${target.name} ≈ ${formatFigure(target, prediction)}${perUnit(target)}`
    : `${classInWords(target.name, target.classes[prediction])} (${formatPercent(probabilities[prediction])})`;
  return (
    <p class="explain-outcome">
      {placeName(line, Boolean(file))}
      {file && ` of ${quoted(file)}`}, {rowSet ? `a ${ROW_SET_NAMES[rowSet]} row` : 'a row that was left out'}:
      predicted <strong>{predicted}</strong>
      {actual !== null && `, actually ${isNumber ? formatFigure(target, actual, 6) : target.classes[actual]}`}.
    </p>
  );
}

export function RowSection({ experiment, summary, row }: ViewProps & { row: number | undefined }) {
  const { classes, positive, rows } = summary;
  const [savedClass, setClass] = useSavedState<string | null>('explain.row-class', null);
  const picked = classes.find((label) => label === savedClass) ?? positive;
  const job = useJob('reasons', {
    experiment,
    // The file may have shrunk since the row was picked.
    row: row !== undefined && row < rows.read ? row : undefined,
    output: picked === null ? undefined : classes.indexOf(picked),
  });
  const options = classOptions(classes);
  const picker = classes.length > 0 && <Select label="Class" value={picked} options={options} onChange={setClass} />;
  return (
    <Section title="One row's reasons" description={description()} actions={picker}>
      <JobStatus job={job} label="Explaining the row" />
      {job.result && (
        <Dimmed when={job.stale}>
          <Outcome result={job.result} />
          <Waterfall reasons={job.result} />
        </Dimmed>
      )}
    </Section>
  );
}
