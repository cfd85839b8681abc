import type { KindScore, ModelSize, Notice, Progress, Report, Settings } from './engine-types';
export type * from './engine-types';

/** Null, undefined, NaN and an invalid date are missing. A date counts in UTC. */
export type Value = string | number | boolean | bigint | Date | null | undefined;

/** A record, with a key for each column and a `Value` under it. Any `object`, so that interfaces pass too. */
export type Row = object;

export interface TrainOptions {
  /** Stops the training, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** How many threads work at once (default: one for each core). It changes no result. */
  threads?: number;
  /** Also report how much each column matters on held-out rows. */
  importance?: boolean;
}

/** What `coppice train --json` prints, where `model` can also predict. */
export interface Training extends Report {
  model: Model;
  notices: Notice[];
  /** With `model: 'best'`, each kind's score on held-out training rows. */
  compared?: KindScore[];
  importance?: { column: string; value: number; error: number | null }[];
}

export interface PredictOptions {
  /** How to read texts such as 1,234 and 1.234 (default: as in training). */
  decimal?: 'point' | 'comma';
  /** How to read texts such as 03/04/2024 (default: as in training). */
  dateOrder?: 'dmy' | 'mdy';
  /** Called with unseen categories, unreadable cells and the like. Its `lines` count the records from 1. */
  onNotice?: (notice: Notice) => void;
}

export interface Prediction {
  /** The name of the predicted class, or the predicted number. With an exposure, it is a count. */
  prediction: string | number;
  /** For classes, the probability of each by its name. */
  probabilities?: Record<string, number>;
  /** For a number, the range that holds the true value in a share `level` of rows, if the model has one. */
  interval?: { level: number; lower: number; upper: number };
}

export interface ExplainOptions extends PredictOptions {
  /** The class to explain (default: the positive one of two, else each row's predicted class). */
  class?: string;
  signal?: AbortSignal;
}

export interface Explanation {
  /** The name of the predicted class, or the predicted number. With an exposure, it is the rate per unit. */
  prediction: string | number;
  /** For classes, the one that is explained, and its probability. */
  class?: string;
  probability?: number;
  baseline: number;
  /** By column, how much it moved the prediction: its SHAP value. */
  shap: Record<string, number>;
  /** The baseline and the SHAP values added up. */
  total: number;
  /** What turns `total` into the prediction or probability. With `identity` they are the same. */
  link: 'identity' | 'log' | 'logit' | 'softmax';
}

export interface Model extends Readonly<ModelSize> {
  readonly task: 'classification' | 'regression';
  readonly target: string;
  /** Empty for regression. */
  readonly classes: readonly string[];
  /** The keys that a record to predict must have. */
  readonly columns: readonly string[];
  predict(rows: readonly Row[], options?: PredictOptions): Prediction[];
  predict(row: Row, options?: PredictOptions): Prediction;
  explain(rows: readonly Row[], options?: ExplainOptions): Promise<Explanation[]>;
  explain(row: Row, options?: ExplainOptions): Promise<Explanation>;
  /** Writes a .coppice file. It replaces a model, but no other file. */
  save(path: string | URL): Promise<void>;
}

/** Trains and scores a model on threads of its own. Input that cannot be used gives an error named `InputError`. */
export type Train = (
  data: string | URL | readonly Row[],
  settings: Settings,
  options?: TrainOptions,
) => Promise<Training>;

/** Opens a .coppice file that this release or an earlier one saved. */
export type OpenModel = (path: string | URL) => Promise<Model>;
