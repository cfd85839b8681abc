import type { Experiment } from '../core/experiment';
import type { Progress } from '../core/parallel';
import type { FileLine, RowMark, RowPlace } from '../core/selection/places';
import type { JobInput, JobName, JobResult } from '../jobs/job-table';

/**
 * Why the model is out of date: unsaved edits to the data (`editedUnseen` if the file is too large for VS Code to share
 * them) or to the test file, or a saved change that has not been trained on.
 */
export type Staleness = 'edited' | 'editedUnseen' | 'testFileEdited' | 'changed';

/** The file and experiment that a panel shows. VS Code hands this back after a window reload. */
export interface PanelDocument {
  uri: string;
  fileName: string;
  /** Changes whenever the file's content may have. */
  version: string;
  staleness: Staleness | null;
  /** Training on every row would be a long wait. */
  isLarge?: boolean;
  experiment: Experiment;
  /** The experiment's kind of model is yet to be chosen, by comparing them all. */
  findsBest?: boolean;
}

/** The file that the panel of a saved model shows. */
export type ModelFile = Pick<PanelDocument, 'version'>;

export interface SavedState {
  document?: PanelDocument;
  /** What the views remember, such as the open tab. */
  view?: Record<string, unknown>;
}

export type PanelAction = 'copyReport' | 'saveModel' | 'saveExperiment' | 'exportReport' | 'exportModel';

export type RowCommand = 'nextRow' | 'previousRow' | 'clearRows';

export interface FileToSave {
  /** Any text; the suggested name is the data's name followed by its words. */
  name: string;
  /** Without the dot. */
  extension: string;
  content: string | Uint8Array;
}

/** The message about a wrong encoding, and the labels of its two buttons. */
export interface EncodingOffer {
  message: string;
  likeliest: string;
  other: string;
}

export type PanelMessage =
  /** The page has loaded. Requests of an earlier page are dropped. */
  | { type: 'ready' }
  | { type: 'run'; id: number; job: JobName; input: JobInput<JobName> }
  | { type: 'cancel'; id: number }
  /** Shows a cell that a notice names in the file's editor. */
  | { type: 'reveal'; column: string | null; line: number }
  /** Replaces the rows that are highlighted. */
  | { type: 'markRows'; marks: RowMark[] }
  /** Puts the editor's cursor on a row. A file that has no text tab gets one only with `open`. */
  | { type: 'goToRow'; place: RowPlace; open: boolean }
  /** Reads the file as it is now, unsaved edits included. */
  | { type: 'retrain' }
  /** Gives the panel the whole window, or its usual place again. */
  | { type: 'toggleWindow' }
  | { type: 'action'; action: PanelAction }
  | { type: 'save'; file: FileToSave }
  /** One sentence for the user. */
  | { type: 'failure'; message: string }
  /** Asks the user for a test file; the host puts their choice into the experiment. */
  | { type: 'pickTestFile' }
  /** Takes the offered encoding, or asks for another; the host puts it into the experiment. */
  | { type: 'mendEncoding'; pick: boolean }
  | { type: 'experiment'; experiment: Experiment };

/** Every `run` ends in exactly one `result`, `error` or `cancelled`. */
export type JobReply =
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'partial'; id: number; result: JobResult<JobName> }
  | { type: 'result'; id: number; result: JobResult<JobName> }
  /** `message` is one sentence for the user. */
  | { type: 'error'; id: number; message: string }
  | { type: 'cancelled'; id: number };

export type SelectionMessage =
  | { type: 'cursor'; cursor: FileLine }
  /** Answers `goToRow`: whether an editor shows the row highlighted. */
  | { type: 'wentToRow'; isLit: boolean }
  | { type: 'rowCommand'; command: RowCommand };

export type HostMessage =
  /** Answers `ready`, and is sent again when the host changes the experiment. */
  | { type: 'document'; document: PanelDocument }
  /** The file was edited, changed or renamed. Leaves the experiment alone, since the panel's may be newer. */
  | { type: 'source'; source: Omit<PanelDocument, 'experiment'> }
  /** Replaces `document` and `source` in the panel of a saved model. */
  | { type: 'modelFile'; file: ModelFile }
  /** Precedes the error that has the same message. */
  | { type: 'encodingOffer'; offer: EncodingOffer }
  | { type: 'fillsWindow'; fills: boolean }
  | SelectionMessage
  | JobReply;
