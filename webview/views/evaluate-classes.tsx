import { useState } from 'preact/hooks';
import type { ClassEvaluation } from '../../src/core/evaluate/evaluation';
import { formatCount } from '../../src/core/words';
import { Chart } from '../charts/chart';
import { confusionChart } from '../charts/confusion-chart';
import { curveLabel, picksOneCurve, rocChart, weakestCurve } from '../charts/roc-chart';
import { Section, Select } from '../components';
import { describeConfusion, describeMissingCurves, describeRoc } from './evaluate-words';

interface Props {
  evaluation: ClassEvaluation;
}

/** From this many classes the matrix takes the whole width, and its largest mistakes are also listed. */
const MANY_CLASSES = 9;
const OPTION_WIDTH = 160;

export function ClassCharts({ evaluation }: Props) {
  const many = evaluation.classes.length >= MANY_CLASSES;
  return (
    <>
      <div class="columns">
        <Roc evaluation={evaluation} />
        {many ? <Mistakes evaluation={evaluation} /> : <Confusion evaluation={evaluation} />}
      </div>
      {many && <Confusion evaluation={evaluation} />}
    </>
  );
}

function Roc({ evaluation }: Props) {
  const { classes, curves, positive } = evaluation;
  const [pickedClass, setPickedClass] = useState<string | null>(null);
  const title = positive === null ? 'ROC curves' : 'ROC curve';
  if (curves.length === 0) return <Section title={title} description={describeRoc(evaluation)} />;

  const picked = curves.find(({ classIndex }) => classes[classIndex] === pickedClass) ?? weakestCurve(evaluation);
  const pick = (classIndex: number) => setPickedClass(classes[classIndex]);
  const options = curves.map((curve) => ({
    value: curve.classIndex,
    label: curveLabel(evaluation, curve, OPTION_WIDTH),
  }));
  const picker = picksOneCurve(evaluation) && (
    <Select label="Class" value={picked.classIndex} options={options} onChange={pick} />
  );
  const note = describeMissingCurves(evaluation);
  return (
    <Section title={title} description={describeRoc(evaluation)} actions={picker}>
      <Chart<{ classIndex: number }>
        label={title}
        spec={(frame) => rocChart(evaluation, picked, frame)}
        inputs={[evaluation, picked]}
        onClick={({ classIndex }) => picker && classIndex !== undefined && pick(classIndex)}
      />
      {note && <p class="muted">{note}</p>}
    </Section>
  );
}

function Confusion({ evaluation }: Props) {
  const { classes, confusion } = evaluation;
  const title = 'Confusion matrix';
  if (!confusion) {
    const reason = `${formatCount(classes.length)} classes are too many to draw; merge some in Settings to see it.`;
    return <Section title={title} description={reason} />;
  }
  return (
    <Section title={title} description={describeConfusion(evaluation)}>
      <Chart label={title} spec={(frame) => confusionChart(evaluation, confusion, frame)} inputs={[evaluation]} />
      {classes.length >= MANY_CLASSES && <p class="muted">Point at a cell for its classes and its count.</p>}
    </Section>
  );
}

function Mistakes({ evaluation: { classes, classRows, mistakes } }: Props) {
  if (mistakes.length === 0) return null;
  return (
    <Section title="Commonest mistakes" description="The classes that are most often taken for another.">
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
                  {formatCount(count)} <span class="muted">of {formatCount(classRows[actual])}</span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
