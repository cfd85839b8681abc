import { useMemo } from 'preact/hooks';
import '../../../media/styles/predict.css';
import type { Experiment } from '../../../src/core/experiment';
import { plural } from '../../../src/core/words';
import type { Form } from '../../../src/jobs/predict/form';
import { Waterfall } from '../explain/waterfall';
import { Button, Dimmed, JobStatus, Section, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { classOptions } from '../explain/words';
import { Answer } from './answer';
import { Fields } from './fields';
import { StartChoice, StartRow, useStart } from './start';
import { perUnit } from '../../../src/core/explain/nodes/outcome-words';
import { opensAsText } from '../../shared/file-rows';

interface FormProps {
  /** Null for a saved model, which has no rows to start from. */
  experiment: Experiment | null;
  fileOrder: string[];
}

export const PredictView = ({ experiment, summary }: ViewProps) => (
  <PredictForm experiment={experiment} fileOrder={summary.features} />
);

export function PredictForm({ experiment, fileOrder }: FormProps) {
  const job = useJob('form', { experiment });
  const form = job.result;
  return (
    <>
      <JobStatus job={job} label="Preparing the form" />
      {form && (
        <Dimmed when={job.stale}>
          <FilledForm
            // Results are arrays in field and class order, so the form remounts when either changes.
            key={JSON.stringify([form.target, form.fields.map(({ name }) => name)])}
            experiment={experiment}
            fileOrder={fileOrder}
            form={form}
            isCurrent={!job.stale}
          />
        </Dimmed>
      )}
    </>
  );
}

function FilledForm({ experiment, fileOrder, form, isCurrent }: FormProps & { form: Form; isCurrent: boolean }) {
  const { target, fields } = form;
  const [typed, setTyped] = useSavedState<[name: string, text: string][]>('predict.typed', []);
  const start = useStart(isCurrent ? experiment : null, () => setTyped([]));
  const { place, row } = start;
  const changes = useMemo(() => new Map(typed), [typed]);
  const texts = fields.map(({ name, typical }, at) => changes.get(name) ?? row?.texts[at] ?? typical);
  const changed = fields.filter(({ name }) => changes.has(name)).length;

  const prediction = useJob('formPrediction', isCurrent && !start.job.pending ? { experiment, texts } : null);
  const [savedClass, setClass] = useSavedState<string | null>('predict.class', null);
  const picked =
    target.classes.find((label) => label === savedClass) ??
    (target.positive === null ? null : target.classes[target.positive]);
  const output = picked === null ? undefined : target.classes.indexOf(picked);
  // The reasons wait for the prediction, and the next keystroke cancels them, so they never hold it up.
  const reasons = useJob('formReasons', prediction.result && !prediction.stale ? { experiment, texts, output } : null);
  const options = classOptions(target.classes);

  return (
    <div class="predict">
      <Section
        title="Values"
        description={
          place
            ? `${opensAsText() ? 'Enter a line, or put the cursor on a row of the file' : 'Enter a row number'}. An empty field is missing.`
            : 'Each starts at its median or most common value. An empty field is missing.'
        }
        actions={experiment && <StartChoice {...start} />}
      >
        {place && <StartRow {...start} target={target.name} />}
        <Fields
          form={form}
          fileOrder={fileOrder}
          texts={texts}
          remarks={prediction.result?.remarks ?? []}
          onText={(name, text) => setTyped([...new Map(typed).set(name, text)])}
        />
        {changed > 0 && (
          <p>
            <Button kind="link" onClick={() => setTyped([])}>
              Reset {plural(changed, 'changed field')}
            </Button>
          </p>
        )}
      </Section>
      <div class="predict-results">
        <section class="predict-answer" aria-label="Prediction">
          <JobStatus job={prediction} label="Predicting" />
          {prediction.result && (
            <Dimmed when={prediction.stale}>
              <Answer experiment={experiment} form={form} result={prediction.result} />
            </Dimmed>
          )}
        </section>
        <Section
          title="Reasons"
          description={`The SHAP values show how each column moves the average ${target.exposure ? `rate${perUnit(target)}` : 'prediction'} to this one.`}
          actions={options.length > 1 && <Select label="Class" value={picked} options={options} onChange={setClass} />}
        >
          <JobStatus job={reasons} label="Explaining" />
          {reasons.result && (
            <Dimmed when={reasons.stale}>
              <Waterfall reasons={reasons.result} />
            </Dimmed>
          )}
        </Section>
      </div>
    </div>
  );
}
