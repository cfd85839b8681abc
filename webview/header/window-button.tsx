import { IconButton } from '../shared/components';
import { fillsWindow, toggleWindow } from '../shared/host';

export function WindowButton() {
  return fillsWindow.use() ? (
    <IconButton icon="screen-normal" label="Restore the layout" onClick={toggleWindow} />
  ) : (
    <IconButton icon="screen-full" label="Fill the window" onClick={toggleWindow} />
  );
}
