import type { TargetDistribution } from '../../../src/core/describe/target-distribution';
import { formatCount, formatFigure, formatShare } from '../../../src/core/numbers';
import type { Target } from '../../../src/core/prepare/target/target';
import { plural } from '../../../src/core/words';
import { Explorable } from '../../shared/charts/explorable';
import { inWords, type Tooltip } from '../../shared/charts/spec';
import { elementStops } from '../../shared/charts/stops';
import { classColor, seriesColors } from '../../shared/colors';
import { Section, Swatch } from '../../shared/components';

type Of<Kind> = { target: Target; distribution: Extract<TargetDistribution, { kind: Kind }> };

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

export function Distribution({ target, distribution }: { target: Target; distribution: TargetDistribution }) {
  if (distribution.kind === 'classes') return <ClassCounts target={target} distribution={distribution} />;
  return <Histogram target={target} distribution={distribution} />;
}

function ClassCounts({ target, distribution: { train, test } }: Of<'classes'>) {
  const largest = Math.max(...train);
  const sets = test ? [train, test] : [train];
  const totals = sets.map(sum);
  return (
    <Section title="Class counts" description={`How many rows there are of each class of ${target.name}.`}>
      <table class="table class-counts">
        <thead>
          <tr>
            <th scope="col" colSpan={2}>
              Class
            </th>
            <th scope="col">Training</th>
            {test && <th scope="col">Test</th>}
          </tr>
        </thead>
        <tbody>
          {target.classes.map((label, index) => (
            <tr>
              <th scope="row">
                {label} {index === target.positive && <span class="muted">(positive)</span>}
              </th>
              <td class="class-bar">
                <div
                  style={{
                    width: `${(100 * train[index]) / largest}%`,
                    background: classColor(index, target.classes.length),
                  }}
                />
              </td>
              {sets.map((counts, set) => (
                <td>
                  {formatCount(counts[index])}{' '}
                  <span class="muted share">{formatShare(counts[index], totals[set])}</span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function Histogram({ target, distribution: { from, to, train, test } }: Of<'number'>) {
  const sets = [
    { name: 'Training', color: seriesColors.train, ...train },
    ...(test ? [{ name: 'Test', color: seriesColors.test, ...test }] : []),
  ];
  const totals = train.bins.map((_, bin) => sum(sets.map(({ bins }) => bins[bin])));
  const tallest = Math.max(...totals);
  const edge = (bin: number) => formatFigure(target, from + ((to - from) * bin) / totals.length);
  const tooltips = totals.map((_, bin): Tooltip => ({
    heading: `${edge(bin)} to ${edge(bin + 1)}`,
    lines: sets.map(({ name, bins }) => [name, plural(bins[bin], 'row')]),
  }));
  return (
    <Section
      title={`Values of ${target.name}`}
      description={`How many rows fall in each range${test ? ', test rows on top' : ''}; the tallest bar holds ${plural(tallest, 'row')}.`}
    >
      <Explorable
        label={`Histogram of ${target.name}`}
        stopsOf={(chart) => elementStops(chart, '.histogram > div', tooltips)}
      >
        <div class="histogram">
          {tooltips.map((tooltip, bin) => (
            <div title={inWords(tooltip, '\n')}>
              {sets.map(({ bins, color }) => (
                <div style={{ height: `${(100 * bins[bin]) / tallest}%`, background: color }} />
              ))}
            </div>
          ))}
        </div>
      </Explorable>
      <div class="histogram-axis muted">
        <span>{formatFigure(target, from)}</span>
        <span>{target.name}</span>
        <span>{formatFigure(target, to)}</span>
      </div>
      <div class="table-scroll">
        <table class="table">
          <thead>
            <tr>
              {['Rows', 'Count', 'Min', 'Median', 'Mean', 'Max'].map((title) => (
                <th scope="col">{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sets.map(({ name, color, bins, min, median, mean, max }) => (
              <tr>
                <th scope="row">
                  <Swatch color={color} />
                  {name}
                </th>
                <td>{formatCount(sum(bins))}</td>
                {[min, median, mean, max].map((value) => (
                  <td>{formatFigure(target, value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
