import type { Experiment } from '../../src/core/experiment';
import { KINDS } from '../../src/core/kinds';
import { JobStatus } from '../shared/components';
import type { JobControls } from '../shared/components/job-status';

interface FirstTrainingProps {
  job: JobControls;
  experiment: Experiment;
  fileName: string;
}

/** Fills the panel until it has a model to show. */
export function FirstTraining({ job, experiment: { model, target }, fileName }: FirstTrainingProps) {
  return (
    <main class="first-training">
      <h2>Growing a {KINDS[model].name}</h2>
      <p class="muted">
        to predict {target} from {fileName}
      </p>
      <JobStatus job={job} label="Preparing the rows" />
    </main>
  );
}
