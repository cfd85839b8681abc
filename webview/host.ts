import { useEffect, useReducer, useState } from 'preact/hooks';
import { Cancelled } from '../src/core/errors';
import type { Experiment } from '../src/core/experiment';
import type {
  FileToSave,
  HostMessage,
  JobReply,
  PanelAction,
  PanelDocument,
  PanelMessage,
  SavedState,
} from '../src/extension/protocol';
import type { JobListeners } from '../src/jobs/job';
import type { JobInput, JobName, JobResult } from '../src/jobs/job-table';

const vscode = acquireVsCodeApi<SavedState>();
const send = (message: PanelMessage) => vscode.postMessage(message);
const save = (patch: SavedState) => vscode.setState({ ...vscode.getState(), ...patch });

const openRequests = new Map<number, (reply: JobReply) => void>();
const documentListeners = new Set<() => void>();
let current: PanelDocument | null = null;
let lastId = 0;

function setDocument(document: PanelDocument) {
  current = document;
  save({ document });
  for (const listener of documentListeners) listener();
}

window.addEventListener('message', ({ data: message }: MessageEvent<HostMessage>) => {
  if (message.type === 'document') setDocument(message.document);
  else if (message.type !== 'source') openRequests.get(message.id)?.(message);
  else if (current) setDocument({ ...current, ...message.source });
});
send({ type: 'ready' });

/** Runs a job in the file's session. Rejects with Cancelled, or with an Error whose message is for the user. */
export function request<Name extends JobName>(
  job: Name,
  input: JobInput<Name>,
  { signal, onProgress, onPartial }: JobListeners<JobResult<Name>> & { signal?: AbortSignal } = {},
): Promise<JobResult<Name>> {
  const id = ++lastId;
  return new Promise<JobResult<Name>>((resolve, reject) => {
    openRequests.set(id, (reply) => {
      if (reply.type === 'progress') onProgress?.(reply.progress);
      else if (reply.type === 'partial') onPartial?.(reply.result as JobResult<Name>);
      else if (reply.type === 'result') resolve(reply.result as JobResult<Name>);
      else reject(reply.type === 'error' ? new Error(reply.message) : new Cancelled());
    });
    signal?.addEventListener('abort', () => send({ type: 'cancel', id }));
    send({ type: 'run', id, job, input });
  }).finally(() => openRequests.delete(id));
}

/** Selects, in the file's editor, the cell that a notice names. */
export const revealCell = (column: string | null, line: number): void => send({ type: 'reveal', column, line });

export const runAction = (action: PanelAction): void => send({ type: 'action', action });

/** The host asks where, writes, and tells the user of any failure. */
export const saveFile = (file: FileToSave): void => send({ type: 'save', file });

export const showError = (message: string): void => send({ type: 'failure', message });

export const pickTestFile = (): void => send({ type: 'pickTestFile' });

export interface OpenDocument extends PanelDocument {
  /** A setting patched to undefined goes back to being automatic. */
  change: (patch: Partial<Experiment>) => void;
}

function change(patch: Partial<Experiment>) {
  if (!current) return;
  const experiment = { ...current.experiment, ...patch };
  setDocument({ ...current, experiment });
  send({ type: 'experiment', experiment });
}

/** The file and the experiment on it; null until the host has sent them. */
export function useDocument(): OpenDocument | null {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const shown = current;
  useEffect(() => {
    documentListeners.add(redraw);
    // Effects run after paint, and the document may have arrived in between.
    if (current !== shown) redraw();
    return () => void documentListeners.delete(redraw);
  }, []);
  return shown && { ...shown, change };
}

/** A view's saved value, which outlives a window reload. */
export const getState = <Value>(key: string) => vscode.getState()?.view?.[key] as Value | undefined;

export function setState(key: string, value: unknown): void {
  save({ view: { ...vscode.getState()?.view, [key]: value } });
}

/** Like useState, for a JSON value that outlives a window reload. */
export function useSavedState<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => getState<Value>(key) ?? initial);
  const update = (next: Value) => {
    setState(key, next);
    setValue(next);
  };
  return [value, update];
}
