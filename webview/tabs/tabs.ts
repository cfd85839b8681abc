import type { ComponentType } from 'preact';
import type { ViewProps } from '../shared/view';
import { DataView } from './data/data';
import { DepthView } from './depth/depth';
import { EvaluateView } from './evaluate/evaluate';
import { ExplainView } from './explain/explain';
import { OverviewView } from './overview/overview';
import { PredictView } from './predict/predict';
import { RegionsView } from './regions/regions';
import { TreeView } from './tree/tree';
import { TuneView } from './tune/tune';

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
