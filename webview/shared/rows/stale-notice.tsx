import type { Staleness } from '../../../src/extension/protocol';
import { Button, Icon } from '../components';
import { retrain } from '../host';

const CAUSES: Record<Staleness, { cause: string; needsSave: boolean }> = {
  edited: { cause: 'The file has unsaved edits', needsSave: false },
  editedUnseen: { cause: 'The file has unsaved edits', needsSave: true },
  testFileEdited: { cause: 'The test file has unsaved edits', needsSave: true },
  changed: { cause: 'The file has changed', needsSave: false },
};

export function StaleNotice({ staleness }: { staleness: Staleness }) {
  const { cause, needsSave } = CAUSES[staleness];
  return (
    <div class="message message-warning stale-notice" role="status">
      <Icon name="history" />
      <p>
        {cause}, so these results are out of date and rows cannot be highlighted.{needsSave && ' Save it to retrain.'}
      </p>
      {!needsSave && <Button onClick={retrain}>Retrain</Button>}
    </div>
  );
}
