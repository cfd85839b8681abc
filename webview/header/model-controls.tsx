import '../../media/styles/header.css';
import { KINDS, MODEL_KINDS, type ModelKind } from '../../src/core/kinds';
import { releasePatch } from '../../src/core/train/tune/settings';
import { IconButton, Select } from '../shared/components';
import type { ControlProps } from '../shared/view';
import { Actions } from './actions';
import { DepthSlider } from './depth-slider';
import { RoundsSlider } from './rounds-slider';
import { WindowButton } from './window-button';

const MODELS = MODEL_KINDS.map((value) => ({ value, label: KINDS[value].label }));

interface ModelControlsProps extends ControlProps {
  settingsOpen: boolean;
  onToggleSettings: () => void;
}

export function ModelControls({ settingsOpen, onToggleSettings, ...props }: ModelControlsProps) {
  const { experiment, change } = props;
  const { hasRounds } = KINDS[experiment.model];
  // A depth or a number of rounds carried over to the other kind of model would weaken it without the user noticing.
  const sizePatch = (model: ModelKind) =>
    KINDS[model].hasRounds !== hasRounds && { trees: undefined, maxDepth: 'auto' as const };
  return (
    <div class="model-controls">
      <Select
        label="Model"
        value={experiment.model}
        options={MODELS}
        onChange={(model) => change({ ...releasePatch(experiment), ...sizePatch(model), model })}
      />
      {hasRounds ? <RoundsSlider {...props} /> : <DepthSlider {...props} />}
      <div class="model-buttons">
        <IconButton icon="settings-gear" label="Settings" aria-expanded={settingsOpen} onClick={onToggleSettings} />
        <WindowButton />
        <Actions disabled={!props.summary} />
      </div>
    </div>
  );
}
