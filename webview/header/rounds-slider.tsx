import { formatCount } from '../../src/core/numbers';
import { Button } from '../shared/components';
import type { ControlProps } from '../shared/view';

export function RoundsSlider({ experiment, summary, change }: ControlProps) {
  const rounds = summary?.rounds;
  const best = rounds?.best ?? null;
  const value = experiment.trees ?? best ?? 1;
  return (
    <div class="depth">
      <div class="depth-slider">
        <label for="rounds">Rounds</label>
        <input
          id="rounds"
          type="range"
          min={1}
          max={rounds?.grown ?? 1}
          value={value}
          disabled={!rounds}
          title="Each round adds trees that correct those before them"
          onInput={(event) => change({ trees: event.currentTarget.valueAsNumber })}
        />
        <span class="depth-value rounds-value">{rounds ? formatCount(value) : '–'}</span>
      </div>
      <div class="depth-choices">
        <Button
          kind="quiet"
          aria-pressed={experiment.trees === undefined}
          title="Stop when the loss of held-out training rows stops falling"
          onClick={() => change({ trees: undefined })}
        >
          {best === null || best === rounds?.grown ? 'Stop early' : `Stop early: ${formatCount(best)}`}
        </Button>
      </div>
    </div>
  );
}
