import { splitInWords } from '../../src/core/prepare/split/split-words';
import { tableInWords } from '../../src/core/words';
import type { TrainResult } from '../../src/jobs/train/train';
import { Button } from '../shared/components';
import { AUTOMATIC_SPLIT } from '../settings/patches';
import type { ControlProps } from '../shared/view';

const BRIEFLY = {
  random: 'no time order or groups found',
  time: 'neighbouring rows are alike',
  group: 'rows in a group are alike',
  marker: '',
};

interface Props extends Pick<ControlProps, 'change'> {
  split: TrainResult['split'];
  testFile?: string;
  testSheet?: string;
  openSettings: () => void;
}

/** Says how the rows were split and why, and offers the most likely change. */
export function SplitLine({ split, testFile, testSheet, change, openSettings }: Props) {
  if (testFile !== undefined)
    return (
      <p class="split-line">
        <span title={testFile}>Tested on {tableInWords(testFile, testSheet)}.</span>{' '}
        <Button kind="link" onClick={openSettings}>
          Change…
        </Button>
      </p>
    );
  const { by, isAutomatic, reason } = split;
  const [label, act] = !isAutomatic
    ? ['Split automatically', () => change(AUTOMATIC_SPLIT)]
    : by === 'random'
      ? ['Change…', openSettings]
      : ['Split at random', () => change({ ...AUTOMATIC_SPLIT, splitBy: 'random' })];
  return (
    <p class="split-line">
      <span title={reason}>
        Split {splitInWords(split)}
        {isAutomatic && <span class="split-reason">: {BRIEFLY[by]}</span>}.
      </span>{' '}
      <Button kind="link" onClick={act}>
        {label}
      </Button>
    </p>
  );
}
