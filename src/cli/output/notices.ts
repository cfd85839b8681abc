import type { Experiment } from '../../core/experiment';
import type { Fix, Notice } from '../../core/notice';
import { flagChanges } from '../flags/setting-flags';
import type { Line } from './terminal';

function fixLine({ label, patch }: Fix, settings: Partial<Experiment>): Line {
  const { add, remove } = flagChanges(settings, patch);
  const steps = [add.join(' '), remove.length > 0 && `without ${remove.join(' ')}`].filter(Boolean);
  return { text: `  ${label}: ${steps.join(', ')}`, style: 'dim' };
}

/** Each notice, followed by the flags that apply its fixes to `settings`. */
export function noticeLines(notices: Notice[], settings: Partial<Experiment>): Line[] {
  const lines = notices.flatMap(({ severity, message, fixes = [] }): Line[] => [
    severity === 'warning' ? { text: `Warning: ${message}`, style: 'yellow' } : `Note: ${message}`,
    ...fixes.map((fix) => fixLine(fix, settings)),
  ]);
  return lines.length > 0 ? [...lines, ''] : [];
}
