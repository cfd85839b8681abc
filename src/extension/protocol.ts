import type { Experiment } from '../core/experiment';
import type { Progress } from '../jobs/job';
import type { JobInput, JobName, JobResult } from '../jobs/job-table';

/** What a panel is about. The panel saves it, and VS Code hands it back after a window reload. */
export interface PanelDocument {
  uri: string;
  fileName: string;
  /** Changes whenever the file's content may have. */
  version: string;
  experiment: Experiment;
}

export interface SavedState {
  document?: PanelDocument;
  /** What the views remember, such as the open tab. */
  view?: Record<string, unknown>;
}

export type PanelAction = 'copyReport' | 'exportReport';

export interface FileToSave {
  /** Any text; the suggested name is the data's name followed by its words. */
  name: string;
  /** Without the dot. */
  extension: string;
  content: string | Uint8Array;
}

export type PanelMessage =
  /** The page has loaded. Requests of an earlier page are dropped. */
  | { type: 'ready' }
  | { type: 'run'; id: number; job: JobName; input: JobInput<JobName> }
  | { type: 'cancel'; id: number }
  /** Shows a cell that a notice names in the file's editor. */
  | { type: 'reveal'; column: string | null; line: number }
  | { type: 'action'; action: PanelAction }
  | { type: 'save'; file: FileToSave }
  /** One sentence for the user. */
  | { type: 'failure'; message: string }
  /** Asks the user for a test file; the host puts their choice into the experiment. */
  | { type: 'pickTestFile' }
  | { type: 'experiment'; experiment: Experiment };

/** Every `run` ends in exactly one `result`, `error` or `cancelled`. */
export type JobReply =
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'partial'; id: number; result: JobResult<JobName> }
  | { type: 'result'; id: number; result: JobResult<JobName> }
  /** `message` is one sentence for the user. */
  | { type: 'error'; id: number; message: string }
  | { type: 'cancelled'; id: number };

export type HostMessage =
  /** Answers `ready`, and is sent again when the host changes the experiment. */
  | { type: 'document'; document: PanelDocument }
  /** The file was changed or renamed. Leaves the experiment alone, since the panel's may be newer. */
  | { type: 'source'; source: Omit<PanelDocument, 'experiment'> }
  | JobReply;
