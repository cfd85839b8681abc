import type { ComponentChildren } from 'preact';
import { useSavedState } from '../../shared/host';
import { LEAST_WIDTH_BESIDE, useSize } from '../../shared/use-size';
import { Divider } from './divider';

/** The diagram and the inspector, if any. Until the divider is moved, the diagram keeps half the panel's height. */
export function SplitPane({ children, inspector }: { children: ComponentChildren; inspector: ComponentChildren }) {
  const [body, size] = useSize();
  const [pane, paneSize] = useSize();
  const [shares, setShares] = useSavedState<Record<string, number | null>>('tree.inspector', {});
  const isBeside = (size?.width ?? 0) >= LEAST_WIDTH_BESIDE;
  const [side, length] = isBeside ? (['beside', 'width'] as const) : (['below', 'height'] as const);
  const share = shares[side];
  return (
    <div class={`tree-body ${side}${share ? ' divided' : ''}`} ref={body}>
      {children}
      {inspector && (
        <Divider
          isBeside={isBeside}
          share={share ?? (size && paneSize ? paneSize[length] / size[length] : 0)}
          onMove={(next) => setShares({ ...shares, [side]: next })}
        />
      )}
      <div class="tree-pane" ref={pane} hidden={!inspector} style={{ flexBasis: share ? `${100 * share}%` : '' }}>
        {inspector}
      </div>
    </div>
  );
}
