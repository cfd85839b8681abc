import type { VisibleTree } from '../../core/explain/nodes/visible-tree';
import type { Facts } from '../../core/report/facts';
import type { EvaluateResult } from '../train/evaluate';

/** Everything that a report shows. It is rendered from this alone, without the data or the model. */
export interface ReportData extends Facts {
  evaluation: EvaluateResult;
  /** `index` counts from 0. */
  tree: { index: number; top: VisibleTree };
}

export type RenderReport = (data: ReportData) => Promise<string>;
