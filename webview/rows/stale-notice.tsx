import type { Staleness } from '../../src/extension/protocol';
import { Button, Icon } from '../components';
import { retrain } from '../host';

const CAUSES: Record<Staleness, string> = {
  edited: 'The file has unsaved edits',
  testFileEdited: 'The test file has unsaved edits',
  changed: 'The file has changed',
};

export function StaleNotice({ staleness }: { staleness: Staleness }) {
  return (
    <div class="message message-warning stale-notice" role="status">
      <Icon name="history" />
      <p>
        {CAUSES[staleness]}, so these results are stale and links to rows are off.
        {staleness === 'testFileEdited' && ' Save it to test again.'}
      </p>
      {staleness !== 'testFileEdited' && <Button onClick={retrain}>Retrain</Button>}
    </div>
  );
}
