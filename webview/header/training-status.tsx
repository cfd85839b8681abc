import { Button, JobStatus } from '../shared/components';
import { Icon } from '../shared/components/icon';
import type { JobControls } from '../shared/components/job-status';
import { encodingOffer, mendEncoding } from '../shared/host';

/** The training's progress or failure. An encoding error comes with buttons that fix it. */
export function TrainingStatus({ job }: { job: JobControls }) {
  const offer = encodingOffer.use();
  if (!offer || offer.message !== job.error) return <JobStatus job={job} label="Training" />;
  return (
    <div class="message message-error" role="alert">
      <Icon name="error" />
      <div>
        <p>{offer.message}</p>
        <p class="message-actions">
          <Button kind="primary" onClick={() => mendEncoding(false)}>
            {offer.likeliest}
          </Button>
          <Button onClick={() => mendEncoding(true)}>{offer.other}</Button>
        </p>
      </div>
    </div>
  );
}
