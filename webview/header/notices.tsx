import { useState } from 'preact/hooks';
import { plural } from '../../src/core/words';
import { Button, Icon } from '../shared/components';
import type { Change } from '../shared/view';
import { NoticeMessage } from './notice-message';
import { type Notice } from '../../src/core/notice';
import { inEditorWords, joined } from '../../src/core/wording';

const SHOWN_AT_FIRST = 2;
const LONG_MESSAGE = 200;
const OPENING_LENGTH = 100;

/** A warning is always read in full. */
const isLong = ({ severity, message }: Notice) => severity === 'info' && message.length > LONG_MESSAGE;
const openingOf = (message: string) => `${message.slice(0, OPENING_LENGTH).replace(/\s\S*$/, '')}…`;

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
  const more = notices.length > first ? plural(notices.length - first, 'more notice') + hiddenWarnings : 'Show more';
  const shown = all
    ? sorted
    : sorted
        .slice(0, first)
        .map((it) => (isLong(it) ? { ...it, ...joined(openingOf(inEditorWords(it))), lines: [] } : it));

  return (
    <div class="notices">
      <ul aria-label="Notices">
        {shown.map((notice) => (
          <li class={`message message-${notice.severity}`}>
            <Icon name={notice.severity} />
            <p>
              {notice.severity === 'warning' && <span class="visually-hidden">Warning: </span>}
              <NoticeMessage notice={notice} />{' '}
              {notice.fixes?.map(({ label, patch }) => (
                <Button kind="link" icon="lightbulb" aria-disabled={disabled} onClick={() => disabled || change(patch)}>
                  {label}
                </Button>
              ))}
            </p>
          </li>
        ))}
      </ul>
      {(notices.length > first || notices.some(isLong)) && (
        <Button kind="link" icon={all ? 'chevron-up' : 'chevron-down'} aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show less' : more}
        </Button>
      )}
    </div>
  );
}
