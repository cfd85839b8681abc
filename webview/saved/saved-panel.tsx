import '../../media/styles/saved.css';
import { kindTitle } from '../../src/core/kinds';
import { listOf, plural } from '../../src/core/words';
import type { SavedFacts } from '../../src/jobs/saved/saved-views';
import { Actions } from '../header/actions';
import { Scores } from '../header/scores';
import { WindowButton } from '../header/window-button';
import { Dimmed, JobStatus, Section } from '../shared/components';
import { useJob } from '../shared/use-job';
import type { ViewProps } from '../shared/view';
import { Evaluation } from '../tabs/evaluate/evaluate';
import { describeImportance, ImportanceChart } from '../tabs/explain/importance';
import { OverviewView } from '../tabs/overview/overview';
import { PredictForm } from '../tabs/predict/predict';
import { type Pane, TabbedViews } from '../tabs/tabbed-views';
import { TreeView } from '../tabs/tree/tree';
import { About } from './about';

const COLUMNS_NAMED = 5;

/** The tabs for which the saved model has data. They are all read-only. */
function panesOf(facts: SavedFacts): Pane[] {
  const { experiment, features, summary, report } = facts;
  const props: ViewProps | null = summary && { experiment, summary, change: () => {} };
  const panes: (Pane | null | undefined)[] = [
    props && { id: 'overview', label: 'Overview', content: <OverviewView {...props} /> },
    props && { id: 'tree', label: 'Tree', content: <TreeView {...props} /> },
    props &&
      report && { id: 'evaluate', label: 'Evaluate', content: <Evaluation {...props} result={report.evaluation} /> },
    summary &&
      report?.importance && {
        id: 'explain',
        label: 'Explain',
        content: <SavedImportance summary={summary} result={report.importance} />,
      },
    { id: 'predict', label: 'Predict', content: <PredictForm experiment={null} fileOrder={features} /> },
    { id: 'about', label: 'About', content: <About {...facts} /> },
  ];
  return panes.flatMap((pane) => pane ?? []);
}

const SavedImportance = (props: Parameters<typeof ImportanceChart>[0]) => (
  <Section title="Which columns matter" description={describeImportance(props.result.rows, props.summary)}>
    <ImportanceChart {...props} />
  </Section>
);

/** A .coppice file, without its data. */
export function SavedPanel() {
  const job = useJob('savedFacts', {});
  // A file that has become unreadable must not go on showing the model that it held.
  const facts = job.error ? null : job.result;
  return (
    <>
      <header class="header">
        {facts && (
          <Dimmed when={job.stale}>
            <Heading {...facts} />
            {facts.summary && <Scores summary={facts.summary} />}
          </Dimmed>
        )}
        <JobStatus job={job} label="Opening the model" />
      </header>
      {facts && <TabbedViews panes={panesOf(facts)} stale={job.stale} />}
    </>
  );
}

function Heading({ target, settings, features, data }: SavedFacts) {
  return (
    <div class="saved-heading">
      <div>
        <h1>
          {kindTitle(settings.kind)} for {target.name}
        </h1>
        <p class="muted">
          Predicts from {features.length > COLUMNS_NAMED ? plural(features.length, 'column') : listOf(features)}.
          Trained on {data.name}.
        </p>
      </div>
      <div class="model-buttons">
        <WindowButton />
        <Actions disabled={false} />
      </div>
    </div>
  );
}
