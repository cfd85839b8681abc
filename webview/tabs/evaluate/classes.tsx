import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { commonestMistakes, type Mistake } from '../../../src/core/evaluate/confusion';
import { THRESHOLD_STEPS } from '../../../src/core/evaluate/curves';
import type { ClassEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatCount } from '../../../src/core/numbers';
import type { RowSet } from '../../../src/core/train/run';
import { Chart } from '../../shared/charts/chart';
import { Button, Section } from '../../shared/components';
import { useIsSavedModel } from '../../shared/host';
import { showRows } from '../../shared/selection';
import type { ViewProps } from '../../shared/view';
import { CellPicker } from './cell-picker';
import { confusionChart } from './confusion-chart';
import { Curves } from './curves';
import { PerClass } from './per-class';
import { Threshold } from './threshold';
import { describeConfusion } from './words';

type Evaluation = ClassEvaluation & { rowSet: RowSet };

interface Props {
  evaluation: Evaluation;
}

/** From this many classes the matrix takes the whole width, and its largest mistakes are also listed. */
const MANY_CLASSES = 9;

/** Previews the confusion matrix and the ROC marker at a threshold that is being dragged but not yet applied. */
function previewed(evaluation: Evaluation, value: number | null): Evaluation {
  const { positive, threshold, classRows } = evaluation;
  if (value === null || positive === null || !threshold) return evaluation;
  const [found, wrong] = threshold.picks[Math.round(value * THRESHOLD_STEPS)];
  const confusion = classRows.map((rows, actual) => {
    const picked = actual === positive ? found : wrong;
    return positive === 0 ? [picked, rows - picked] : [rows - picked, picked];
  });
  return { ...evaluation, confusion, mistakes: commonestMistakes(confusion, 2), threshold: { ...threshold, value } };
}

export function ClassCharts({ evaluation, experiment, change }: Props & Omit<ViewProps, 'summary'>) {
  const hasData = !useIsSavedModel();
  const [dragged, setDragged] = useState<number | null>(null);
  const kept = evaluation.threshold?.value;
  useLayoutEffect(() => {
    if (dragged === kept) setDragged(null);
  }, [dragged, kept]);
  const shown = useMemo(() => previewed(evaluation, dragged), [evaluation, dragged]);
  const keep = (threshold: number | undefined, thresholdChoice?: typeof experiment.thresholdChoice) => {
    if (threshold !== dragged) setDragged(null);
    change({ threshold, thresholdChoice });
  };

  const { classes, positive, threshold } = shown;
  const many = classes.length >= MANY_CLASSES;
  return (
    <>
      <div class="columns">
        {!many && (
          <div>
            <Confusion evaluation={shown} />
            {hasData && threshold && positive !== null && (
              <Threshold
                experiment={experiment}
                positive={classes[positive]}
                value={threshold.value}
                preview={setDragged}
                keep={keep}
              />
            )}
          </div>
        )}
        <Curves evaluation={shown} />
        {many && <Mistakes evaluation={shown} />}
      </div>
      {many && <Confusion evaluation={shown} />}
      <PerClass evaluation={evaluation} />
    </>
  );
}

function Confusion({ evaluation }: Props) {
  const { classes, confusion, mistakes, rowSet } = evaluation;
  const hasData = !useIsSavedModel();
  const [isPicking, setPicking] = useState(false);
  const showCell = (actual: number, predicted: number) => showRows({ kind: 'cell', rowSet, actual, predicted });
  const showPicked = ({ actual, predicted }: Partial<Mistake>) => {
    if (actual !== undefined && predicted !== undefined) showCell(actual, predicted);
  };
  const title = 'Confusion matrix';
  if (!confusion) {
    const reason = `${formatCount(classes.length)} classes are too many to draw; merge some in Settings to see it.`;
    return <Section title={title} description={reason} />;
  }
  return (
    <Section title={title} description={describeConfusion(evaluation)}>
      <Chart
        label={title}
        spec={(frame) => confusionChart(evaluation, confusion, frame)}
        inputs={[evaluation]}
        onClick={hasData ? showPicked : undefined}
      />
      <p class="muted">
        {classes.length >= MANY_CLASSES && 'Point at a cell for its classes and its count. '}
        {hasData && (
          <>
            Click a cell to see its rows.{' '}
            <Button kind="link" aria-expanded={isPicking} onClick={() => setPicking(!isPicking)}>
              Choose a cell by name
            </Button>
          </>
        )}
      </p>
      {isPicking && (
        <CellPicker
          key={JSON.stringify(classes)}
          classes={classes}
          matrix={confusion}
          first={mistakes.at(0) ?? { actual: 0, predicted: 0 }}
          onPick={showCell}
        />
      )}
    </Section>
  );
}

function Mistakes({ evaluation: { classes, classRows, mistakes, rowSet } }: Props) {
  const isSaved = useIsSavedModel();
  if (mistakes.length === 0) return null;
  return (
    <Section title="Most common mistakes" description="The classes that are most often taken for another.">
      <div class="table-scroll">
        <table class="table evaluate-mistakes">
          <thead>
            <tr>
              <th scope="col">Actual</th>
              <th scope="col">Predicted</th>
              <th scope="col">Rows</th>
            </tr>
          </thead>
          <tbody>
            {mistakes.map(({ actual, predicted, count }) => (
              <tr>
                <td>{classes[actual]}</td>
                <td>{classes[predicted]}</td>
                <td>
                  {isSaved ? (
                    formatCount(count)
                  ) : (
                    <Button
                      kind="link"
                      title="Show these rows"
                      onClick={() => showRows({ kind: 'cell', rowSet, actual, predicted })}
                    >
                      {formatCount(count)}
                    </Button>
                  )}{' '}
                  <span class="muted">of {formatCount(classRows[actual])}</span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
