import type { Bar, Distribution } from '../../src/core/describe/distribution';
import type { Group } from '../../src/core/describe/groups';
import { formatCount, plural } from '../../src/core/words';
import { groupColor } from '../charts/data-encoding';

const MOST_NAMED = 5;
/** About how many letters fit under the bars. */
const AXIS_LETTERS = 36;
const MOST_LINES = 10;

const sizeOf = ({ counts }: Bar) => counts.reduce((total, count) => total + count, 0);

/** One gradient with hard stops, since an element for each class would make thousands on a page. */
function stripes(bar: Bar, groups: Group[]): string {
  const size = sizeOf(bar);
  let below = 0;
  const stops = bar.counts.flatMap((count, group) =>
    count > 0 ? `${groupColor(groups[group])} 0 ${(100 * (below += count)) / size}%` : [],
  );
  return size > 0 ? `linear-gradient(to top, ${stops.join(', ')})` : 'none';
}

function inWords(bar: Bar, groups: Group[]): string {
  const parts = groups.map(({ label }, group) => ({ label, count: bar.counts[group] })).filter(({ count }) => count);
  const lines = parts.sort((a, b) => b.count - a.count).map(({ label, count }) => `${label}: ${formatCount(count)}`);
  const rest = lines.length > MOST_LINES ? ['…'] : [];
  return [`${bar.label} (${plural(sizeOf(bar), 'row')})`, ...lines.slice(0, MOST_LINES), ...rest].join('\n');
}

/** A small histogram, stacked by group. */
export function Bars({ distribution, groups }: { distribution: Distribution; groups: Group[] }) {
  const { ends, levels } = distribution;
  // The bar of all the rarer labels would flatten the others.
  const isCut = (levels ?? 0) > distribution.bars.length;
  const bars = isCut ? distribution.bars.slice(0, -1) : distribution.bars;
  if (bars.length === 0) return <span class="muted">No values in the training rows</span>;
  const tallest = Math.max(...bars.map(sizeOf));
  const commonest = bars.find((bar) => sizeOf(bar) === tallest)?.label;
  const named =
    bars.length <= MOST_NAMED || (!ends && bars.every(({ label }) => (label.length + 1) * bars.length <= AXIS_LETTERS));
  const variety = isCut ? `top ${bars.length} of ${plural(levels ?? 0, 'value')}` : plural(bars.length, 'value');
  const extent = ends ? ends.join(' to ') : variety;
  const captions = named ? bars.map(({ label }) => label) : (ends ?? [extent]);
  return (
    <div
      class={named ? 'data-bars data-bars-named' : 'data-bars'}
      role="img"
      aria-label={`${extent}; most: ${commonest}`}
    >
      <div class="data-bars-plot">
        {bars.map((bar) => (
          <div title={inWords(bar, groups)}>
            <div style={{ height: `${(100 * sizeOf(bar)) / tallest}%`, background: stripes(bar, groups) }} />
          </div>
        ))}
      </div>
      <div class="data-bars-axis">
        {captions.map((caption) => (
          <span title={caption}>{caption}</span>
        ))}
      </div>
    </div>
  );
}
