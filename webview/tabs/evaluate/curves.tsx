import { useState } from 'preact/hooks';
import type { ClassEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatMetric } from '../../../src/core/evaluate/metrics';
import { Chart } from '../../shared/charts/chart';
import { CURVE_KINDS } from './curve-kinds';
import { picksOneCurve } from '../../shared/charts/curve-chart';
import { weakestCurve } from './roc-chart';
import { shortened } from '../../shared/charts/spec';
import { Section, Segmented, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { describeCurves, describeMissingCurves } from './words';

const OPTION_WIDTH = 160;

export function Curves({ evaluation }: { evaluation: ClassEvaluation }) {
  const { classes, curves, positive } = evaluation;
  const [savedKind, setKind] = useSavedState('evaluate.curve', CURVE_KINDS[0].label);
  const [pickedClass, setPickedClass] = useState<string | null>(null);
  if (curves.length === 0)
    return <Section title="Curves" description="These rows are all of one class, and a curve needs two." />;

  const kind = CURVE_KINDS.find(({ label }) => label === savedKind) ?? CURVE_KINDS[0];
  const kinds = CURVE_KINDS.map(({ label }) => ({ value: label, label }));
  const picked = curves.find(({ classIndex }) => classes[classIndex] === pickedClass) ?? weakestCurve(evaluation);
  const pick = (classIndex: number) => setPickedClass(classes[classIndex]);
  const options = curves.map(({ classIndex, auc }) => ({
    value: classIndex,
    label: `${shortened(classes[classIndex], OPTION_WIDTH)} (AUC ${formatMetric('auc', auc)})`,
  }));
  const picksOne = picksOneCurve(evaluation);
  const note = describeMissingCurves(evaluation);
  return (
    <Section
      title="Curves"
      description={describeCurves(evaluation, kind.reading)}
      actions={<Segmented label="Curve" value={kind.label} options={kinds} onChange={setKind} />}
    >
      <Chart<{ classIndex: number }>
        label={`${kind.label} ${positive === null ? 'curves' : 'curve'}`}
        spec={(frame) => kind.draw(evaluation, picked, frame)}
        inputs={[evaluation, picked, kind]}
        onClick={picksOne ? ({ classIndex }) => classIndex !== undefined && pick(classIndex) : undefined}
      />
      {picksOne && <Select label="Class" value={picked.classIndex} options={options} onChange={pick} />}
      {note && <p class="muted">{note}</p>}
    </Section>
  );
}
