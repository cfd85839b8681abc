import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { TuneInput, TuneResult } from '../../src/jobs/tune';
import { getState, request, setState } from '../host';
import { JobFollower, type JobStatus } from '../job-follower';

/** Results, and the file's version and settings that they are true of. */
interface Found {
  subject: string;
  result: TuneResult;
}

const SAVED = 'tune.found';

// A search lives outside the view, so that it goes on while another tab is open.
let redrawView: (() => void) | null = null;
let asked: { key: string; subject: string } | null = null;
let searches = 0;
const follower = new JobFollower<Found>(() => {
  const { result, pending } = follower.status(asked?.key ?? null);
  if (result && !pending) setState(SAVED, result);
  redrawView?.();
});

function start(subject: string, input: TuneInput) {
  const key = String(++searches);
  asked = { key, subject };
  follower.follow({
    key,
    fitKey: key,
    ask: async ({ onPartial, ...options }) => ({
      subject,
      result: await request('tune', input, { ...options, onPartial: (result) => onPartial?.({ subject, result }) }),
    }),
  });
  redrawView?.();
}

export const stopSearch = follower.cancel;

interface Search extends JobStatus<TuneResult> {
  start: (input: TuneInput) => void;
  cancel: () => void;
  retry: () => void;
}

/** The latest search. It is stale, and stops, once `subject` is no longer what it was started on. */
export function useSearch(subject: string): Search {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    redrawView = redraw;
    return () => void (redrawView = null);
  }, []);
  useLayoutEffect(() => {
    if (asked?.subject !== subject) follower.cancel();
  }, [subject]);

  const status = follower.status(asked?.subject === subject ? asked.key : null);
  const found = status.result ?? getState<Found>(SAVED);
  return {
    ...status,
    result: found?.result ?? null,
    stale: found !== undefined && found.subject !== subject,
    start: (input) => start(subject, input),
    cancel: follower.cancel,
    retry: follower.retry,
  };
}
