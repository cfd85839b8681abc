import '../../../media/styles/data.css';
import { Segmented } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import type { ViewProps } from '../../shared/view';
import { ColumnList } from './columns';
import { Plot } from './plots';

const PARTS = [
  { value: 'columns', label: 'Columns' },
  { value: 'pairs', label: 'Pair plot' },
  { value: 'scatter', label: 'Scatter' },
] as const;

export function DataView({ experiment: trained, summary, change }: ViewProps) {
  const [part, setPart] = useSavedState<(typeof PARTS)[number]['value']>('data.part', 'columns');
  // Nothing here depends on the model, so its sliders must not cause a redraw.
  const experiment = {
    ...trained,
    maxDepth: 'auto' as const,
    trees: undefined,
    threshold: undefined,
    thresholdChoice: undefined,
  };
  return (
    <div class="data">
      <Segmented label="View of the data" value={part} options={PARTS} onChange={setPart} />
      {part === 'columns' ? (
        <ColumnList experiment={experiment} summary={summary} change={change} />
      ) : (
        <Plot experiment={experiment} plot={part} />
      )}
    </div>
  );
}
