import { useLayoutEffect, useState } from 'preact/hooks';
import type { Experiment } from '../../src/core/experiment';
import { hasManyTrees } from '../../src/core/kinds';
import type { Provisional } from '../../src/jobs/train/provisional';
import { request, useFileVersion } from './host';

/** Provisional results from the trees grown so far. Unlike a job's result, they are cleared when training ends. */
export function useProvisional(experiment: Experiment | null): Provisional | null {
  const version = useFileVersion();
  const key = experiment && hasManyTrees(experiment.model) ? JSON.stringify([version, experiment]) : null;
  const [latest, setLatest] = useState<{ key: string; result: Provisional | null } | null>(null);
  useLayoutEffect(() => {
    if (!experiment || !key) return;
    const controller = new AbortController();
    const { signal } = controller;
    const onPartial = (result: Provisional | null) => signal.aborted || setLatest({ key, result });
    // The training itself reports any failure.
    request('provisional', { experiment }, { signal, onPartial }).catch(() => undefined);
    return () => {
      controller.abort();
      setLatest(null);
    };
  }, [key]);
  return latest?.key === key ? latest.result : null;
}
