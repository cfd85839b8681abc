import '../../../media/styles/components.css';
import '../../../media/styles/controls.css';

export { Button, IconButton } from './button';
export { useColumnFilter } from './column-filter';
export { Checkbox, NumberField, Segmented, Select, TextField } from './fields';
export { Fold } from './fold';
export { Icon } from './icon';
export { Dimmed, JobStatus } from './job-status';
export { Menu } from './menu';
export { Ramp } from './ramp';
export { Section } from './section';
export { Swatch } from './swatch';
