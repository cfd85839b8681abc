import type { ComponentChildren } from 'preact';
import { formatPercent } from '../../../src/core/numbers';
import type { Progress } from '../../../src/core/parallel';
import { Button } from './button';
import { Icon } from './icon';
import { LossCurve } from './loss-curve';

/** The part of useJob's answer that does not depend on the job. */
export interface JobControls {
  error?: string | null;
  progress?: Progress | null;
  pending: boolean;
  cancelled: boolean;
  cancel: () => void;
  retry: () => void;
}

/** Progress with Cancel, or why there is no result. Progress appears after a moment, so quick jobs show none. */
export function JobStatus({ job, label = 'Working' }: { job: JobControls; label?: string }) {
  if (job.pending) {
    const text = job.progress?.label ?? label;
    return (
      <div class="job-progress">
        {job.progress?.losses && <LossCurve losses={job.progress.losses} />}
        <span class="job-progress-label">{text}…</span>
        <progress aria-label={text} {...(job.progress && { value: job.progress.share })} />
        <span class="job-progress-share muted" aria-hidden="true">
          {job.progress && formatPercent(job.progress.share, 0)}
        </span>
        <Button kind="link" onClick={job.cancel}>
          Cancel
        </Button>
      </div>
    );
  }
  if (!job.error && !job.cancelled) return null;
  return (
    <div class={`message ${job.error ? 'message-error' : 'message-info'}`} role={job.error ? 'alert' : 'status'}>
      <Icon name={job.error ? 'error' : 'debug-stop'} />
      <p>
        {job.error ?? 'Cancelled.'}{' '}
        <Button kind="link" onClick={job.retry}>
          {job.error ? 'Try again' : 'Start again'}
        </Button>
      </p>
    </div>
  );
}

/** Dims results that are out of date. `busy` tells screen readers that they may still change, dimmed or not. */
export function Dimmed({
  when,
  busy = when,
  children,
}: {
  when: boolean;
  busy?: boolean;
  children: ComponentChildren;
}) {
  return (
    <div class={when ? 'figures stale' : 'figures'} aria-busy={busy}>
      {children}
    </div>
  );
}
