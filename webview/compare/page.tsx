import '../../media/styles/comparison.css';
import { comparisonWarnings } from '../../src/core/compare/differences';
import { modelInWords } from '../../src/core/compare/scorecard';
import { quoted } from '../../src/core/words';
import { Chart } from '../shared/charts/chart';
import { overlaidRocChart, residualSpreadChart } from './comparison-charts';
import { Icon, Section, Select } from '../shared/components';
import { useSavedState } from '../shared/host';
import { type Compared, ScoreTable, SettingsTable, Tag } from './tables';

function RocCurves({ contenders }: Compared) {
  const curves = contenders.flatMap(({ card }) => card.curves);
  const labels = [...new Set(curves.map(({ label }) => label))].sort();
  const sharers = (label: string) => curves.filter((curve) => curve.label === label).length;
  // Start with the class that most models share. Ties go to the lowest AUC, where models differ most.
  const [first] = curves.toSorted((a, b) => sharers(b.label) - sharers(a.label) || a.auc - b.auc);
  const [label, setLabel] = useSavedState('comparison.class', first.label);
  const options = labels.map((value) => ({ value, label: value }));
  return (
    <Section
      title="ROC curves"
      description={`Telling ${quoted(label)} from the rest. Nearer the top left corner is better.`}
      actions={labels.length > 1 && <Select label="Class" value={label} options={options} onChange={setLabel} />}
    >
      <Chart
        label="ROC curves compared"
        spec={(frame) => overlaidRocChart(contenders, label, frame)}
        inputs={[contenders, label]}
      />
    </Section>
  );
}

const Residuals = ({ contenders }: Compared) => (
  <Section
    title="Residuals"
    description="Each box holds the middle 50% of the errors, and its whiskers the middle 90%. Narrow and near zero is better."
  >
    <Chart label="Residuals compared" spec={(frame) => residualSpreadChart(contenders, frame)} inputs={[contenders]} />
  </Section>
);

export function Comparison({ contenders }: Compared) {
  const warnings = comparisonWarnings(contenders);
  return (
    <main class="comparison">
      <h1>Comparing {contenders.length} models</h1>
      <ul class="comparison-contenders" aria-label="Models">
        {contenders.map(({ name, dataName, card }, index) => (
          <li>
            <Tag index={index} />
            <p>
              {name}{' '}
              <span class="muted">
                {modelInWords(card)} for {quoted(card.target)} in {dataName}
              </span>
            </p>
          </li>
        ))}
      </ul>
      {warnings.length > 0 && (
        <ul class="comparison-warnings" aria-label="Warnings">
          {warnings.map((warning) => (
            <li class="message message-warning">
              <Icon name="warning" />
              <p>{warning}</p>
            </li>
          ))}
        </ul>
      )}
      <div class="columns">
        <div class="comparison-tables">
          <ScoreTable contenders={contenders} isFair={warnings.length === 0} />
          <SettingsTable contenders={contenders} />
        </div>
        {contenders.some(({ card }) => card.curves.length > 0) && <RocCurves contenders={contenders} />}
        {contenders.some(({ card }) => card.spread) && <Residuals contenders={contenders} />}
      </div>
    </main>
  );
}
