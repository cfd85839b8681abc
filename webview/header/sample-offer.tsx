import type { Notice } from '../../src/core/notice';
import { sampleFix } from '../../src/core/read/sample-fix';
import { Button } from '../shared/components';
import { Icon } from '../shared/components/icon';
import type { ControlProps } from '../shared/view';

/** Offers to use a sample of a file that is slow to train on, or that was refused as too large (`refusal`). */
export function SampleOffer({ change, refusal }: Pick<ControlProps, 'change'> & { refusal?: Notice }) {
  const { label, patch } = refusal?.fixes?.[0] ?? sampleFix();
  return (
    <div class="message message-info">
      <Icon name="info" />
      <p>
        {refusal?.message ?? 'Using every row of this large file may take minutes.'}{' '}
        <Button kind="link" onClick={() => change(patch)}>
          {label}
        </Button>
      </p>
    </div>
  );
}
