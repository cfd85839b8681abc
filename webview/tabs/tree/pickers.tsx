import { sumInWords } from '../../../src/core/explain/nodes/outcome-words';
import { formatCount, formatNumber } from '../../../src/core/numbers';
import type { TreeViewResult } from '../../../src/jobs/explain/tree-view';
import { IconButton, NumberField, Select } from '../../shared/components';

interface PickerProps {
  noun: string;
  index: number;
  count: number;
  onPick: (index: number) => void;
}

export function TreePicker({ noun, index, count, onPick }: PickerProps) {
  const name = noun.toLowerCase();
  return (
    <div class="tree-picker">
      <NumberField label={noun} required min={1} max={count} value={index + 1} onChange={(n) => onPick(n - 1)} />
      <span>of {formatCount(count)}</span>
      <IconButton icon="chevron-left" label={`Previous ${name}`} onClick={() => onPick((index + count - 1) % count)} />
      <IconButton icon="chevron-right" label={`Next ${name}`} onClick={() => onPick((index + 1) % count)} />
    </div>
  );
}

/** Picks a boosted tree by its round, member and class, and says what its leaves add to. `count` is of rounds. */
export function RoundPicker({ tree, index, count, onPick }: Omit<PickerProps, 'noun'> & { tree: TreeViewResult }) {
  const { combination, target, treesPerRound: perRound } = tree;
  const { base, link } = combination;
  const members = perRound / base.length;
  const [round, output] = [Math.floor(index / perRound), index % base.length];
  const member = Math.floor((index % perRound) / base.length);
  const choice = (label: string, labels: string[], value: number, stride: number, hint: string) =>
    labels.length > 1 && (
      <div class="tree-picker">
        <Select
          label={label}
          hint={hint}
          value={String(value)}
          options={labels.map((text, at) => ({ value: String(at), label: text }))}
          onChange={(next) => onPick(index + (Number(next) - value) * stride)}
        />
      </div>
    );
  const numbers = Array.from({ length: members }, (_, at) => String(at + 1));
  const adds = `Each leaf adds to ${sumInWords(target, link, output)}, which starts at ${formatNumber(base[output], 3)}.`;
  return (
    <>
      <TreePicker
        noun="Round"
        index={round}
        count={count}
        onPick={(next) => onPick(index + (next - round) * perRound)}
      />
      {choice(
        'Class',
        base.length > 1 ? target.classes : [],
        output,
        1,
        'Each round grows a tree for each class. A higher score makes a class likelier.',
      )}
      {choice(
        'Sequence',
        numbers,
        member,
        base.length,
        'The model averages several boosted sequences, each trained without a different fold.',
      )}
      <p class="muted tree-adds" title={adds}>
        {adds}
      </p>
    </>
  );
}
