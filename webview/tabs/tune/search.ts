import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { MetricName } from '../../../src/core/evaluate/metrics';
import type { Bases, TuneInput, TuneResult } from '../../../src/jobs/train/tune';
import { getState, request, setState } from '../../shared/host';
import { JobFollower, type JobSnapshot } from '../../shared/job-follower';

const SAVED = 'tune.result';

// A search lives outside the view, so that it goes on while another tab is open.
let redrawView: (() => void) | null = null;
let asked: { key: string; metric: MetricName; basis?: number } | null = null;
let searches = 0;
const follower = new JobFollower<TuneResult>(() => {
  const { result, pending } = follower.status(asked?.key ?? null);
  if (result && !pending) setState(SAVED, result);
  redrawView?.();
});

type SearchInput = TuneInput & { metric: MetricName };

function start(input: SearchInput, bases: Bases | null) {
  const key = String(++searches);
  asked = { key, metric: input.metric, basis: bases?.[input.metric] };
  follower.follow({ key, fitKey: key, ask: (options) => request('tune', input, options) });
  redrawView?.();
}

export const stopSearch = follower.cancel;

interface Search extends JobSnapshot<TuneResult> {
  start: (input: SearchInput) => void;
  cancel: () => void;
  retry: () => void;
}

/** The latest tuning search. It is stale, and stops, once its basis differs from `bases`, which is null until known. */
export function useSearch(bases: Bases | null): Search {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    redrawView = redraw;
    return () => void (redrawView = null);
  }, []);
  const isStale = (search: { metric: MetricName; basis?: number } | null) =>
    search !== null && bases !== null && bases[search.metric] !== search.basis;
  const isOvertaken = isStale(asked);
  useLayoutEffect(() => {
    if (isOvertaken) follower.cancel();
  }, [isOvertaken]);

  const status = follower.status(asked && !isOvertaken ? asked.key : null);
  const result = status.result ?? getState<TuneResult>(SAVED) ?? null;
  return {
    ...status,
    result,
    stale: isStale(result),
    start: (input) => start(input, bases),
    cancel: follower.cancel,
    retry: follower.retry,
  };
}
