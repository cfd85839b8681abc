import { KINDS } from '../../src/core/kinds';
import { Button } from '../shared/components';
import type { ControlProps } from '../shared/view';

export function DepthSlider({ experiment, summary, change }: ControlProps) {
  const { maxDepth, model } = experiment;
  const { choosesDepth } = KINDS[model];
  const grown = Math.max(1, summary?.depth.grown ?? 1);
  const chosen = summary?.depth.chosen ?? null;
  const automatic = choosesDepth && maxDepth === 'auto';
  const unlimited = !automatic && typeof maxDepth !== 'number';
  const resolved = automatic ? (chosen ?? summary?.model.depth ?? 1) : grown;
  // Show the actual depth if the tree never reaches the limit.
  const depth = Math.min(grown, typeof maxDepth === 'number' ? maxDepth : resolved);

  return (
    <div class="depth">
      <div class="depth-slider">
        <label for="depth">Depth</label>
        <input
          id="depth"
          type="range"
          min={1}
          max={grown}
          value={depth}
          disabled={!summary}
          title="The maximum number of splits from the root to a leaf"
          onInput={(event) => change({ maxDepth: event.currentTarget.valueAsNumber })}
        />
        <span class="depth-value">{summary ? depth : '–'}</span>
      </div>
      <div class="depth-choices">
        {choosesDepth && (
          <Button
            kind="quiet"
            aria-pressed={automatic}
            title="Let cross-validation within the training rows choose the depth"
            onClick={() => change({ maxDepth: 'auto' })}
          >
            {chosen === null ? 'Best by CV' : `Best by CV: ${chosen}`}
          </Button>
        )}
        <Button
          kind="quiet"
          aria-pressed={unlimited}
          title="Grow until no leaf can be split"
          onClick={() => change({ maxDepth: choosesDepth ? 'none' : 'auto' })}
        >
          No limit
        </Button>
      </div>
    </div>
  );
}
