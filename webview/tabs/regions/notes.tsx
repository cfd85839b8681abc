import { useState } from 'preact/hooks';
import type { Hold, Plane } from '../../../src/core/explain/regions/plane';
import { formatCount } from '../../../src/core/numbers';
import { listOf } from '../../../src/core/words';
import { Button, Select } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { samplingCaption } from '../data/plots';

const MOST_LISTED = 8;

/** The values that the user has chosen in place of typical ones. */
export interface Holding {
  holds: Hold[];
  setHolds: (holds: Hold[]) => void;
}

export function useHolding(): Holding {
  const [holds, setHolds] = useSavedState<Hold[]>('regions.holds', []);
  return { holds, setHolds };
}

function HeldColumns({ held, holds, setHolds }: Pick<Plane, 'held'> & Holding) {
  const [isOpen, setOpen] = useState(false);
  const spelled = ({ name, text }: Hold) => `${name} = ${text || '(none)'}`;
  const moved = held.filter(({ text, typical }) => text !== typical);
  const usual = held.filter(({ text, typical }) => text === typical);
  const subject = usual.length === 1 ? 'One other column is' : `${formatCount(usual.length)} other columns are`;
  const values = usual.length <= MOST_LISTED ? `: ${listOf(usual.map(spelled))}` : '';
  return (
    <>
      <p class="slice-caption">
        {moved.length > 0 && `Held as you chose: ${listOf(moved.map(spelled))}. `}
        {usual.length > 0 && `${subject} held at the training median or most common level${values}. `}
        <Button kind="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Change held values
        </Button>
      </p>
      {isOpen && (
        <div class="slice-picks slice-holds" role="group" aria-label="Held values">
          {held.map(({ name, text, typical, choices }) => (
            <Select
              key={name}
              label={name}
              hint={name}
              value={text}
              options={choices.map((value) => ({ value, label: value === typical ? `${value} (typical)` : value }))}
              onChange={(chosen) => setHolds([...holds.filter((hold) => hold.name !== name), { name, text: chosen }])}
            />
          ))}
        </div>
      )}
    </>
  );
}

interface PlaneNotesProps {
  plane: Plane;
  seed: number;
  holding: Holding;
  notes: (string | false)[];
}

/** Says at which values the other columns are held, and which rows the points show. */
export function PlaneNotes({ plane: { cloud, held, holdsWords }, seed, holding, notes }: PlaneNotesProps) {
  const pools = cloud.axes.some(({ distribution: { levels, bars } }) => (levels ?? 0) > bars.length);
  const sentences = [
    ...notes,
    samplingCaption(cloud, 'row', seed),
    holdsWords && "A text's other words are held as most rows have them, which is usually absent.",
    (held.length > 0 || holdsWords) &&
      'A point keeps its own values in the other columns, so its prediction may not be the one drawn.',
    pools && 'The rarer levels share one band, which has no single prediction.',
  ];
  return (
    <>
      {held.length > 0 && <HeldColumns held={held} {...holding} />}
      <p class="muted slice-caption">{sentences.filter(Boolean).join(' ')}</p>
    </>
  );
}
