import { useState } from 'preact/hooks';
import type { Notice } from '../../src/core/notice';
import { plural } from '../../src/core/words';
import { Button, Icon } from '../components';
import type { Change } from '../view';

const SHOWN_AT_FIRST = 2;

interface NoticesProps {
  notices: Notice[];
  change: Change;
  /** A fix replaces whole settings, so one made for an older experiment would undo newer changes. */
  disabled: boolean;
}

export function Notices({ notices, change, disabled }: NoticesProps) {
  const [all, setAll] = useState(false);
  if (notices.length === 0) return null;
  const warnings = notices.filter((notice) => notice.severity === 'warning');
  const sorted = [...warnings, ...notices.filter((notice) => notice.severity !== 'warning')];
  const first = notices.length <= SHOWN_AT_FIRST ? notices.length : Math.min(SHOWN_AT_FIRST, warnings.length || 1);
  const hiddenWarnings = warnings.length > first ? ` (${plural(warnings.length - first, 'warning')})` : '';

  return (
    <div class="notices">
      <ul aria-label="Notices">
        {sorted.slice(0, all ? undefined : first).map(({ severity, message, fixes = [] }) => (
          <li class={`message message-${severity}`}>
            <Icon name={severity} />
            <p>
              {severity === 'warning' && <span class="visually-hidden">Warning: </span>}
              {message}{' '}
              {fixes.map(({ label, patch }) => (
                <Button kind="link" aria-disabled={disabled} onClick={() => disabled || change(patch)}>
                  {label}
                </Button>
              ))}
            </p>
          </li>
        ))}
      </ul>
      {notices.length > first && (
        <Button kind="link" icon={all ? 'chevron-up' : 'chevron-down'} aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : plural(notices.length - first, 'more notice') + hiddenWarnings}
        </Button>
      )}
    </div>
  );
}
