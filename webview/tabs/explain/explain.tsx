import { useEffect, useState } from 'preact/hooks';
import '../../../media/styles/explain.css';
import type { ImportanceMethod } from '../../../src/jobs/explain/importance';
import { useSavedState } from '../../shared/host';
import { showRows, useCursorRow } from '../../shared/selection';
import { useJob } from '../../shared/use-job';
import type { ViewProps } from '../../shared/view';
import { DependenceSection } from './dependence';
import { ImportanceSection } from './importance';
import { RowSection } from './row';
import { ShapSection } from './shap';

export function ExplainView(props: ViewProps) {
  const { experiment } = props;
  const [method, setMethod] = useSavedState<ImportanceMethod>('explain.method', 'permutation');
  const importance = useJob('importance', { experiment, method });
  // The longer jobs wait for the first chart, so that they do not slow it.
  const [hasBegun, setBegun] = useState(false);
  useEffect(() => setBegun(hasBegun || !importance.pending), [importance.pending]);

  const cursorRow = useCursorRow();
  const [row, setRow] = useState(cursorRow ?? undefined);
  useEffect(() => {
    if (cursorRow !== null) setRow(cursorRow);
  }, [cursorRow]);
  const pickRow = (picked: number) => {
    setRow(picked);
    showRows({ kind: 'rows', rows: [picked] });
  };

  return (
    <div class="explain">
      <p class="explain-caution muted">These are associations that the model uses, not causes.</p>
      <ImportanceSection {...props} job={importance} method={method} setMethod={setMethod} />
      {hasBegun && (
        <>
          <div class="columns">
            <ShapSection {...props} onPick={pickRow} />
            <RowSection {...props} row={row} />
          </div>
          <DependenceSection {...props} columns={importance.result?.columns.map(({ name }) => name) ?? []} />
        </>
      )}
    </div>
  );
}
