import type { ComponentType } from 'preact';
import type { ViewProps } from './view';
import { DataView } from './views/data';
import { DepthView } from './views/depth';
import { EvaluateView } from './views/evaluate';
import { ExplainView } from './views/explain';
import { OverviewView } from './views/overview';
import { PredictView } from './views/predict';
import { RegionsView } from './views/regions';
import { TreeView } from './views/tree';
import { TuneView } from './views/tune';

interface Tab {
  id: string;
  label: string;
  View: ComponentType<ViewProps>;
}

/** Only the open tab is mounted, so only it computes. */
export const tabs: Tab[] = [
  { id: 'overview', label: 'Overview', View: OverviewView },
  { id: 'tree', label: 'Tree', View: TreeView },
  { id: 'regions', label: 'Regions', View: RegionsView },
  { id: 'depth', label: 'Depth', View: DepthView },
  { id: 'evaluate', label: 'Evaluate', View: EvaluateView },
  { id: 'explain', label: 'Explain', View: ExplainView },
  { id: 'tune', label: 'Tune', View: TuneView },
  { id: 'predict', label: 'Predict', View: PredictView },
  { id: 'data', label: 'Data', View: DataView },
];
