import { useState } from 'preact/hooks';
import { Cancelled } from '../../src/core/errors';
import type { Experiment } from '../../src/core/experiment';
import type { FileLine, RowMark, RowPlace } from '../../src/core/selection/places';
import type {
  EncodingOffer,
  FileToSave,
  HostMessage,
  JobReply,
  ModelFile,
  PanelAction,
  PanelDocument,
  PanelMessage,
  RowCommand,
  SavedState,
} from '../../src/extension/protocol';
import type { JobListeners } from '../../src/jobs/job';
import type { JobInput, JobName, JobResult } from '../../src/jobs/job-table';
import { fileNames } from './file-rows';
import { createStore } from './store';

const vscode = acquireVsCodeApi<SavedState>();
const send = (message: PanelMessage) => vscode.postMessage(message);
const save = (patch: SavedState) => vscode.setState({ ...vscode.getState(), ...patch });

const openRequests = new Map<number, (reply: JobReply) => void>();
const panelDocument = createStore<PanelDocument | null>(null);
const modelFile = createStore<ModelFile | null>(null);
const rowCommandListeners = new Set<(command: RowCommand) => void>();
let lastId = 0;

/** Where the cursor last was in the data file or the test file. */
export const cursorLine = createStore<FileLine | null>(null);
/** Where the panel itself last put the cursor. */
export const visitedLine = createStore<FileLine | null>(null);
/** Whether an editor could highlight the row of the last `goToRow`. */
export const editorLightsRows = createStore(true);
/** The fix on offer for the latest encoding error. */
export const encodingOffer = createStore<EncodingOffer | null>(null);
/** Whether the panel has been given the whole window. */
export const fillsWindow = createStore(false);

function setDocument(document: PanelDocument) {
  save({ document });
  fileNames.set({ data: document.fileName, test: document.experiment.testFile });
  panelDocument.set(document);
}

window.addEventListener('message', ({ data: message }: MessageEvent<HostMessage>) => {
  const current = panelDocument.get();
  switch (message.type) {
    case 'document':
      return setDocument(message.document);
    case 'source':
      return current && setDocument({ ...current, ...message.source });
    case 'modelFile':
      return modelFile.set(message.file);
    case 'encodingOffer':
      return encodingOffer.set(message.offer);
    case 'fillsWindow':
      return fillsWindow.set(message.fills);
    case 'cursor':
      return cursorLine.set(message.cursor);
    case 'wentToRow':
      return editorLightsRows.set(message.isLit);
    case 'rowCommand':
      return rowCommandListeners.forEach((listener) => listener(message.command));
    default:
      return openRequests.get(message.id)?.(message);
  }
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

export const markRows = (marks: RowMark[]): void => send({ type: 'markRows', marks });

/** Moves the cursor to a row. With `open`, its file is opened if it is not. */
export function goToRow(place: RowPlace, open = false): void {
  visitedLine.set(place);
  cursorLine.set({ line: place.line, inTestFile: place.inTestFile });
  send({ type: 'goToRow', place, open });
}

/** Listens for the command palette's row commands, until the returned function is called. */
export function onRowCommand(listener: (command: RowCommand) => void): () => void {
  rowCommandListeners.add(listener);
  return () => void rowCommandListeners.delete(listener);
}

export const retrain = (): void => send({ type: 'retrain' });

export const toggleWindow = (): void => send({ type: 'toggleWindow' });

export const runAction = (action: PanelAction): void => send({ type: 'action', action });

/** The host asks where, writes, and tells the user of any failure. */
export const saveFile = (file: FileToSave): void => send({ type: 'save', file });

export const showError = (message: string): void => send({ type: 'failure', message });

export const pickTestFile = (): void => send({ type: 'pickTestFile' });

export const mendEncoding = (pick: boolean): void => send({ type: 'mendEncoding', pick });

export interface OpenDocument extends PanelDocument {
  /** A setting patched to undefined goes back to being automatic. */
  change: (patch: Partial<Experiment>) => void;
}

function change(patch: Partial<Experiment>) {
  const current = panelDocument.get();
  if (!current) return;
  const experiment = { ...current.experiment, ...patch };
  setDocument({ ...current, experiment, findsBest: false });
  send({ type: 'experiment', experiment });
}

/** Compares the kinds of model under the panel's settings. */
export function findBest(): void {
  const current = panelDocument.get();
  if (current) setDocument({ ...current, findsBest: true });
}

/** The file and the experiment on it; null until the host has sent them. */
export function useDocument(): OpenDocument | null {
  const shown = panelDocument.use();
  return shown && { ...shown, change };
}

/** Whether the panel shows a .coppice file, and so has no data. */
export const useIsSavedModel = (): boolean => modelFile.use() !== null;

/** Changes whenever the content of the panel's file may have. */
export function useFileVersion(): string | undefined {
  const [data, model] = [panelDocument.use(), modelFile.use()];
  return (data ?? model)?.version;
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
