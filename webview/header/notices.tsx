import { type Notice } from '../../src/core/notice';
import { inEditorWords } from '../../src/core/wording';
import { plural } from '../../src/core/words';
import { Button, Fold, Icon } from '../shared/components';
import type { Change } from '../shared/view';
import { NoticeMessage } from './notice-message';

interface NoticesProps {
  notices: Notice[];
  change: Change;
  /** True while the notices are stale. A fix replaces whole settings, so a stale one would undo newer changes. */
  disabled: boolean;
  startsOpen?: boolean;
}

/** One line with the count and the most severe notice, which opens into all of them and their fixes. */
export function Notices({ notices, change, disabled, startsOpen }: NoticesProps) {
  if (notices.length === 0) return null;
  const warnings = notices.filter((notice) => notice.severity === 'warning');
  const sorted = [...warnings, ...notices.filter((notice) => notice.severity !== 'warning')];
  const [first] = sorted;
  const line = (
    <span class={`notice-line message-${first.severity}`}>
      <Icon name={first.severity} /> <strong>{plural(notices.length, 'notice')}</strong>{' '}
      {first.severity === 'warning' && <span class="visually-hidden">Warning: </span>}
      {inEditorWords(first)}
    </span>
  );
  return (
    <Fold line={line} startsOpen={startsOpen}>
      <ul class="notices" aria-label="Notices">
        {sorted.map((notice) => (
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
    </Fold>
  );
}
