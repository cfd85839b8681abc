import { sampleFix } from '../../src/core/read/sample-fix';
import { Button } from '../shared/components';
import { Icon } from '../shared/components/icon';
import type { ControlProps } from '../shared/view';

/** A way out of the wait for every row of a large file. */
export function SampleOffer({ change }: Pick<ControlProps, 'change'>) {
  const { label, patch } = sampleFix();
  return (
    <div class="message message-info">
      <Icon name="info" />
      <p>
        Every row of this large file may take minutes.{' '}
        <Button kind="link" onClick={() => change(patch)}>
          {label}
        </Button>
      </p>
    </div>
  );
}
