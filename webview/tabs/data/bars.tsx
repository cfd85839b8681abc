import type { Bar, Distribution } from '../../../src/core/describe/distribution';
import type { Group } from '../../../src/core/describe/groups';
import { formatCount } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { Explorable } from '../../shared/charts/explorable';
import { Glyph } from '../../shared/charts/shape-legend';
import { inWords, type Tooltip } from '../../shared/charts/spec';
import { elementStops } from '../../shared/charts/stops';
import type { Lane } from './lanes';

const MOST_NAMED = 5;
/** About how many letters fit under the bars. */
const AXIS_LETTERS = 36;
const MOST_LINES = 10;

const sizeOf = ({ counts }: Bar) => counts.reduce((total, count) => total + count, 0);

function tooltipOf(bar: Bar, groups: Group[]): Tooltip {
  const parts = groups.map(({ label }, group) => ({ label, count: bar.counts[group] })).filter(({ count }) => count);
  parts.sort((a, b) => b.count - a.count);
  const lines = parts.slice(0, MOST_LINES).map(({ label, count }): [string, string] => [label, formatCount(count)]);
  const rest = parts.slice(MOST_LINES).reduce((total, { count }) => total + count, 0);
  if (rest > 0) lines.push(['Others', formatCount(rest)]);
  return { heading: `${bar.label} (${plural(sizeOf(bar), 'row')})`, lines };
}

/** For each lane, the height from 0 to 1 and the colour of each bar. */
function cellsOf(bars: Bar[], lanes: Lane[], isTarget: boolean) {
  const counts = lanes.map(({ members }) =>
    bars.map((bar) => members.reduce((total, group) => total + bar.counts[group], 0)),
  );
  const scaled = (sizes: number[], laneAt: (bar: number) => number) =>
    sizes.map((size, bar) => ({ height: size / Math.max(1, ...sizes), color: lanes[laneAt(bar)].color }));
  if (!isTarget) return counts.map((sizes, lane) => scaled(sizes, () => lane));
  const fullest = (bar: number) =>
    counts.reduce((best, sizes, lane) => (sizes[bar] > counts[best][bar] ? lane : best), 0);
  return [scaled(bars.map(sizeOf), fullest)];
}

interface BarsProps {
  name: string;
  distribution: Distribution;
  groups: Group[];
  lanes: Lane[];
  /** The target's own groups never overlap, so they share one lane. */
  isTarget: boolean;
}

/** A small histogram for each lane, one under another. */
export function Bars({ name, distribution, groups, lanes, isTarget }: BarsProps) {
  const { ends, levels } = distribution;
  // Drop the bar that pools the rarer levels, since it would dwarf the others.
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
  const tooltips = bars.map((bar) => tooltipOf(bar, groups));
  const cells = cellsOf(bars, lanes, isTarget);
  return (
    <Explorable
      label={`Histogram of ${name}: ${extent}; most common: ${commonest}`}
      stopsOf={(chart) => elementStops(chart, '.data-bars-plot > div', tooltips)}
    >
      <div class={named ? 'data-bars data-bars-named' : 'data-bars'} style={{ '--lanes': cells.length }}>
        <div class="data-bars-lanes">
          {!isTarget && lanes.map(({ color }, index) => <Glyph index={index} color={color} />)}
        </div>
        <div class="data-bars-plot">
          {tooltips.map((tooltip, bar) => (
            <div title={inWords(tooltip, '\n')}>
              {cells.map(({ [bar]: { height, color } }) => (
                <div style={{ color, '--height': height > 0 ? `max(1px, ${100 * height}%)` : '0px' }} />
              ))}
            </div>
          ))}
        </div>
        <div class="data-bars-axis">
          {captions.map((caption) => (
            <span title={caption}>{caption}</span>
          ))}
        </div>
      </div>
    </Explorable>
  );
}
