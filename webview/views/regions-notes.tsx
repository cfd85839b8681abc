import type { Plane } from '../../src/core/explain/plane';
import { formatCount, listOf, plural } from '../../src/core/words';
import { samplingCaption } from './data-plots';

const MOST_LISTED = 8;

/** What the columns that are not drawn are held at, and which rows the points are. */
export function PlaneNotes({ plane, seed, notes }: { plane: Plane; seed: number; notes: (string | false)[] }) {
  const { cloud, held } = plane;
  const values = held.map(({ name, text }) => `${name} = ${text || '(none)'}`);
  const subject = held.length === 1 ? 'The other column is' : `The other ${formatCount(held.length)} columns are`;
  const holding = `${subject} held at the training median or commonest level`;
  const pooled = cloud.axes.filter(({ distribution: { levels, bars } }) => (levels ?? 0) > bars.length);
  const sentences = [
    samplingCaption(cloud, 'row', seed),
    held.length > 0 && 'A point keeps its own values in the other columns, so its prediction may not be the one drawn.',
    pooled.length > 0 &&
      `Nothing is predicted for the ${plural(pooled.length, 'band')} in which rare levels are pooled.`,
    ...notes,
  ];
  return (
    <>
      {held.length > MOST_LISTED && (
        <details class="slice-caption">
          <summary>{holding}.</summary>
          {listOf(values)}.
        </details>
      )}
      {held.length > 0 && held.length <= MOST_LISTED && (
        <p class="slice-caption">
          {holding}: {listOf(values)}.
        </p>
      )}
      <p class="muted slice-caption">{sentences.filter(Boolean).join(' ')}</p>
    </>
  );
}
