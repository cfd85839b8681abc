import type * as z from 'zod';
import type { askedSchema } from '../core/experiment';
import type { Notice as WordedNotice } from '../core/notice';
import type { Progress as JobProgress } from '../core/parallel';
import type { KindComparison } from '../core/report/kind-comparison';
import type { TrainResult } from '../jobs/train/train';

// The engine's public types. scripts/declarations.js expands each one, so users need none of our dependencies.

/** Expands a type, so that its declaration refers to none of our internal names. */
type Plain<Type> = Type extends object ? { [Key in keyof Type]: Plain<Type[Key]> } : Type;

type KeysOf<Union> = Union extends object ? keyof Union : never;
/** Lets users read `metrics.test.accuracy` without first narrowing the type to classification. */
type WithEveryKey<One, All = One> = One extends object
  ? One & { [Key in Exclude<KeysOf<All>, keyof One>]?: undefined }
  : One;
type Scores = { [Rows in keyof TrainResult['metrics']]: WithEveryKey<TrainResult['metrics'][Rows]> };

export type Settings = Plain<z.input<typeof askedSchema>>;
export type Notice = Plain<Omit<WordedNotice, 'parts'>>;
export type Progress = Plain<JobProgress>;
export type ModelSize = Plain<TrainResult['model']>;
export type Report = Plain<Omit<TrainResult, 'model' | 'notices' | 'metrics'> & { metrics: Scores }>;
export type KindScore = Plain<Pick<KindComparison['kinds'][number], 'kind' | 'score' | 'error' | 'loss'>>;
